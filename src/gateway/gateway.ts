import PQueue from 'p-queue';
import { type Clock, SECOND } from '../core/clock.ts';
import { type AllowedCall, encodePath, isAllowed, type Method, type Segments } from './allow-list.ts';
import { backoffMs, Patience, retryAfter } from './backoff.ts';
import { Budget, type Priority, type Rate, urgency } from './budget.ts';
import { type Answer, exchange, type Fetch, NoAnswer, Throttled } from './exchange.ts';

const ATTEMPTS = 3;
const PARALLEL_REQUESTS = 8;
const PATIENCE_MS = 30 * SECOND;

export type Access = 'read' | 'write';
export type Query = Readonly<Record<string, string | number>>;

/** One account at one CDN. */
export interface Endpoint {
  label: string;
  baseUrl: string;
  allowList: readonly AllowedCall[];
  rates: Record<Access, Rate>;
  /** The headers that authorise a request. `access` says whose credentials: the scans' or the repairs'. */
  sign(access: Access): Record<string, string>;
}

export interface Transport {
  fetch: Fetch;
  clock: Clock;
  timeoutMs?: number;
}

/** Answers with any status that is not worth retrying, and throws a `Failure` otherwise. */
export interface Reader {
  get(path: Segments, query?: Query): Promise<Answer>;
}

export interface Writer extends Reader {
  /** Throws `NoAnswer` when the write may or may not have taken effect. Such a write is never sent again from here. */
  write(method: Exclude<Method, 'GET'>, path: Segments, form?: Record<string, string>): Promise<Answer>;
}

interface Session {
  access: Access;
  priority: Priority;
  patience: Patience;
}

interface Call {
  method: Method;
  path: Segments;
  query?: Query;
  form?: Record<string, string>;
}

/** The one way out to a CDN account: allow-list, request budget, time-outs and backing off. */
export class Gateway {
  readonly #endpoint: Endpoint;
  readonly #transport: Transport;
  readonly #budgets: Record<Access, Budget>;
  readonly #slots = new PQueue({ concurrency: PARALLEL_REQUESTS });

  constructor(endpoint: Endpoint, transport: Transport) {
    this.#endpoint = endpoint;
    this.#transport = transport;
    this.#budgets = {
      read: new Budget(endpoint.rates.read, transport.clock),
      write: new Budget(endpoint.rates.write, transport.clock),
    };
  }

  /** For one scan. It has no way to write. */
  reader(priority: Priority): Reader {
    const session = this.#open('read', priority);
    return { get: (path, query) => this.#send(session, { method: 'GET', path, query }) };
  }

  /** For one repair. */
  writer(): Writer {
    const session = this.#open('write', 'repair');
    return {
      get: (path, query) => this.#send(session, { method: 'GET', path, query }),
      write: (method, path, form) => this.#send(session, { method, path, form }),
    };
  }

  #open(access: Access, priority: Priority): Session {
    return { access, priority, patience: new Patience(PATIENCE_MS, this.#transport.clock) };
  }

  async #send(session: Session, call: Call): Promise<Answer> {
    const { label, allowList } = this.#endpoint;
    const { clock } = this.#transport;
    if (!isAllowed(allowList, call.method, call.path))
      throw new Error(`Not on ${label}'s allow-list: ${call.method} ${encodePath(call.path)}`);
    const isRead = call.method === 'GET';
    const budget = this.#budgets[isRead ? 'read' : 'write'];

    for (let attempt = 1; ; attempt++) {
      await budget.take(session.priority);
      if (!(await session.patience.waitUntil(budget.pausedUntil))) throw this.#throttled(budget);
      const answer = await this.#exchange(session, call);
      if (!(answer instanceof NoAnswer) && answer.status !== 429 && answer.status < 500) return answer;

      const askedFor = answer instanceof NoAnswer ? undefined : retryAfter(answer.headers, clock.now());
      if (!(answer instanceof NoAnswer) && answer.status === 429) {
        budget.pauseUntil(askedFor ?? clock.now() + 4 * backoffMs(attempt - 1));
        // A repair checks the CDN just before each write, and that check would be old by the time of a retry.
        if (!isRead || attempt === ATTEMPTS) throw this.#throttled(budget);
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

  #exchange({ access, priority }: Session, { method, path, query = {}, form }: Call): Promise<Answer | NoAnswer> {
    const { label, baseUrl, sign } = this.#endpoint;
    const url = new URL(baseUrl + encodePath(path));
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, String(value));
    const init = {
      method,
      headers: { accept: 'application/json', ...sign(access) },
      body: form && new URLSearchParams(form),
    };
    return this.#slots.add(() => exchange(label, url, init, this.#transport), { priority: urgency(priority) });
  }

  #throttled({ pausedUntil }: Budget): Throttled {
    const seconds = Math.max(1, Math.ceil((pausedUntil - this.#transport.clock.now()) / SECOND));
    const when = seconds > 30 ? `in ${Math.ceil(seconds / 60)} min` : 'shortly';
    return new Throttled(
      `${this.#endpoint.label} is limiting this account's request rate (HTTP 429). Try again ${when}.`,
    );
  }
}
