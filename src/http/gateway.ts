import PQueue from 'p-queue';
import { Failure } from '../core/failure.ts';
import { type Clock, HOUR, SECOND } from '../core/time/clock.ts';
import { type AllowedCall, encodePath, type Method, patternOf, type Segments } from './allow-list.ts';
import { backoffMs, RetryBudget, retryAfter } from './backoff.ts';
import { Budget, type Priority, urgency } from './budget.ts';
import { entryFor, type LoggedAnswer, type LoggedCall } from './call-log.ts';
import { type Answer, exchange, type Fetch, NoAnswer, Throttled } from './exchange.ts';
import { Pause } from './pause.ts';
import type { Rate } from './token-bucket.ts';
import { requireUnmasked } from './unmasked.ts';

const ATTEMPTS = 3;
const PARALLEL_REQUESTS = 8;
const PARALLEL_URGENT_REQUESTS = 16;
const PATIENCE_MS = 30 * SECOND;

export type Access = 'read' | 'write';
export type Query = Readonly<Record<string, string | number>>;

/** One account at one CDN. */
export interface Endpoint {
  label: string;
  baseUrl: string;
  /** Where the repairs' credentials have an address of their own. */
  repairBaseUrl?: string;
  allowList: readonly AllowedCall[];
  /** Writes draw on the reads' budget unless they have a limit of their own. */
  rates: { read: Rate; write?: Rate };
  /** Sent with every request. */
  query?: Query;
  /** The headers that authorise a request, made anew for each attempt. `access` says whose credentials. */
  sign(access: Access, request: Unsigned): Promise<Record<string, string>> | Record<string, string>;
  /** When a 429 allows the next request, for a CDN that says so in its own way. Null if waiting would not help. */
  retryAt?(answer: Answer, now: number): number | null | undefined;
}

export interface Unsigned {
  method: Method;
  url: URL;
  body?: string;
}

export interface CallOptions {
  /** For a call that is known to take longer than the usual 20 s. */
  timeoutMs?: number;
}

export interface Payload extends CallOptions {
  query?: Query;
  headers?: Record<string, string>;
  /** As pairs where a key repeats. */
  form?: Record<string, string> | [string, string][];
  json?: unknown;
}

export interface Transport {
  fetch: Fetch;
  clock: Clock;
  /** Replaces every call's time-out, a call's own too. */
  timeoutMs?: number;
  meter?: Meter;
  /** Stops every write that has not left yet. */
  signal?: AbortSignal;
}

/** Where a gateway shows what it has spent, and what it has left. */
export interface Meter {
  calls: Record<Access, number>;
  budgets?: Record<Access, Budget>;
  /** Where it is given, every call is added to it. */
  log?: LoggedCall[];
}

/** Answers with any status that is not worth retrying, and throws a `Failure` otherwise. */
export interface Reader {
  get(path: Segments, query?: Query, options?: CallOptions): Promise<Answer>;
}

export interface Writer extends Reader {
  /** Throws `NoAnswer` when the write may or may not have taken effect. Such a write is never sent again from here. */
  write(method: Exclude<Method, 'GET'>, path: Segments, payload?: Payload): Promise<Answer>;
}

interface Session {
  access: Access;
  priority: Priority;
  /** It waits behind no ordinary read, neither for a slot nor for the budget. */
  isUrgent: boolean;
  patience: RetryBudget;
  /** Where a person is asking: the count of each pause when they did. They may try although that one lasts. */
  pausesBefore?: ReadonlyMap<Pause, number>;
}

interface Call extends Payload {
  method: Method;
  path: Segments;
}

/** The one way out to a CDN account: allow-list, request budget, time-outs and backing off. */
export class Gateway {
  readonly #endpoint: Endpoint;
  readonly #transport: Transport;
  readonly #budgets: Record<Access, Budget>;
  readonly #pauses: Record<Access, Pause>;
  readonly #urgentSlots = new PQueue({ concurrency: PARALLEL_URGENT_REQUESTS });
  readonly #slots = new PQueue({ concurrency: PARALLEL_REQUESTS });
  /** Slow answers to backfill must not take every slot. */
  readonly #backfill = new PQueue({ concurrency: PARALLEL_REQUESTS / 2 });

  constructor(endpoint: Endpoint, transport: Transport) {
    this.#endpoint = endpoint;
    this.#transport = transport;
    const read = new Budget(endpoint.rates.read, transport.clock);
    this.#budgets = { read, write: endpoint.rates.write ? new Budget(endpoint.rates.write, transport.clock) : read };
    const pause = new Pause(transport.clock);
    this.#pauses = { read: pause, write: endpoint.rates.write ? new Pause(transport.clock) : pause };
    if (transport.meter) transport.meter.budgets = this.#budgets;
  }

  /** For one scan. It has no way to write. */
  reader(priority: Priority): Reader {
    const get = this.#getter(this.#open('read', priority, priority === 'repair'));
    return { get: priority === 'backfill' ? (...call) => this.#backfill.add(() => get(...call)) : get };
  }

  /** For the few reads that tell whether a service is serving. */
  servingReader(priority: Priority): Reader {
    return { get: this.#getter(this.#open('read', priority, true)) };
  }

  /** For one repair. */
  writer(): Writer {
    const session = this.#open('write', 'repair', true);
    return {
      get: this.#getter(session),
      write: (method, path, payload) => this.#send(session, { ...payload, method, path }),
    };
  }

  #getter(session: Session): Reader['get'] {
    return (path, query, options) => this.#send(session, { ...options, method: 'GET', path, query });
  }

  #open(access: Access, priority: Priority, isUrgent: boolean): Session {
    const isAsked = priority === 'refresh' || priority === 'repair';
    const pausesBefore = isAsked ? new Map(Object.values(this.#pauses).map((one) => [one, one.count])) : undefined;
    return { access, priority, isUrgent, pausesBefore, patience: new RetryBudget(PATIENCE_MS, this.#transport.clock) };
  }

  async #send(session: Session, call: Call): Promise<LoggedAnswer> {
    const { label, allowList } = this.#endpoint;
    const { clock, meter } = this.#transport;
    const pattern = patternOf(allowList, call.method, call.path);
    if (!pattern) throw new Error(`Not on ${label}'s allow-list: ${call.method} ${encodePath(call.path)}`);
    const isRead = call.method === 'GET';
    if (!isRead) requireUnmasked(call);
    const kind = isRead ? 'read' : 'write';
    const [budget, pause] = [this.#budgets[kind], this.#pauses[kind]];
    // A limit on writes alone is one that no read can have used up.
    const mayBorrow = session.isUrgent && budget === this.#budgets.read;

    for (let attempt = 1; ; attempt++) {
      await (mayBorrow ? budget.borrow(session.priority) : budget.take(session.priority));
      const answer = await this.#exchangeUnpaused(session, call, pause);
      const logged = meter?.log && entryFor({ pattern, query: call.query ?? {} }, answer);
      if (logged) meter?.log?.push(logged);
      if (!(answer instanceof NoAnswer) && answer.status !== 429 && answer.status < 500)
        return { ...answer, call: pattern, logged };

      const askedFor = answer instanceof NoAnswer ? undefined : retryAfter(answer.headers, clock.now());
      if (!(answer instanceof NoAnswer) && answer.status === 429) {
        const retryAt = this.#endpoint.retryAt?.(answer, clock.now());
        if (retryAt === null) return answer;
        pause.extendTo(retryAt ?? askedFor ?? clock.now() + 4 * backoffMs(attempt - 1));
        // A repair checks the CDN just before each write, and that check would be old by the time of a retry.
        if (!isRead || attempt === ATTEMPTS) throw this.#throttled(pause);
        continue;
      }
      const failure =
        answer instanceof NoAnswer
          ? answer
          : new NoAnswer(`${label} answered HTTP ${answer.status}. The fault is on its side; try again shortly.`);
      if (!isRead || failure.isTimeout || attempt === ATTEMPTS) throw failure;
      if (askedFor === undefined) await clock.sleep(backoffMs(attempt - 1));
      else if (!(await session.patience.waitUntil(askedFor))) throw failure;
    }
  }

  /** A 429 can arrive while a request waits for a slot, and then holds that request back too. */
  async #exchangeUnpaused(session: Session, call: Call, pause: Pause): Promise<Answer | NoAnswer> {
    const slots = session.isUrgent ? this.#urgentSlots : this.#slots;
    for (;;) {
      const { count, until } = pause;
      const hasWaited = await session.patience.waitUntil(until);
      if (!hasWaited && session.pausesBefore?.get(pause) !== count) throw this.#throttled(pause);
      const answer = await slots.add(async () => (pause.count > count ? undefined : this.#exchange(session, call)), {
        priority: urgency(session.priority),
      });
      if (!answer) continue;
      if (!hasWaited && pause.count === count && !(answer instanceof NoAnswer) && answer.status < 400) pause.end();
      return answer;
    }
  }

  /** Signs only now that it has a slot, because a signature holds the time. */
  async #exchange({ access }: Session, call: Call): Promise<Answer | NoAnswer> {
    const { method, path, query, headers, form, json } = call;
    const { label, baseUrl, repairBaseUrl = baseUrl, sign } = this.#endpoint;
    const url = new URL((access === 'write' ? repairBaseUrl : baseUrl) + encodePath(path));
    for (const [name, value] of Object.entries({ ...query, ...this.#endpoint.query }))
      url.searchParams.set(name, String(value));
    const body = form ? String(new URLSearchParams(form)) : json === undefined ? undefined : JSON.stringify(json);
    const type = body && { 'content-type': form ? 'application/x-www-form-urlencoded' : 'application/json' };
    const signature = await sign(access, { method, url, body });
    const { fetch, meter, signal, timeoutMs = call.timeoutMs } = this.#transport;
    if (method !== 'GET' && signal?.aborted) throw new Failure('Driftline was stopped.');
    if (meter) meter.calls[method === 'GET' ? 'read' : 'write']++;
    return exchange(
      label,
      url,
      { method, body, headers: { accept: 'application/json', ...type, ...headers, ...signature } },
      { fetch, timeoutMs },
    );
  }

  #throttled({ askedUntil }: Pause): Throttled {
    // No CDN's limit runs for longer than an hour, whatever one header says.
    const seconds = Math.ceil(Math.min(askedUntil - this.#transport.clock.now(), HOUR) / SECOND);
    const advice = seconds > 30 ? `It asks for a wait of ${Math.ceil(seconds / 60)} min.` : 'Try again shortly.';
    return new Throttled(`${this.#endpoint.label} is limiting this account's request rate (HTTP 429). ${advice}`);
  }
}
