import PQueue from 'p-queue';
import { Failure } from '../core/failure.ts';
import type { Clock } from '../core/time/clock.ts';
import { type AllowedCall, encodePath, type Method, patternOf, type Segments } from './allow-list.ts';
import type { Priority, RateLimiter } from './budget.ts';
import { entryFor, type LoggedAnswer, type LoggedCall } from './call-log.ts';
import { type Access, HttpClient, type Limits, PARALLEL_REQUESTS, type Session } from './client.ts';
import { type Content, decode, encode } from './codec.ts';
import { type Answer, type Fetch, NoAnswer, type Outgoing } from './exchange.ts';
import { requireUnmasked } from './unmasked.ts';

export type Query = Readonly<Record<string, string | number>>;

/** One account at one CDN. */
export interface Endpoint extends Limits {
  baseUrl: string;
  /** Where the repairs' credentials have an address of their own. */
  repairBaseUrl?: string;
  allowList: readonly AllowedCall[];
  /** What goes between the address and the path, where one host has several APIs. */
  prefixOf?(call: AllowedCall): string;
  /** For an API that wants its own media type named in each call. */
  headersFor?(call: AllowedCall): Record<string, string>;
  /** Sent with every request. */
  query?: Query;
  /** The headers that authorise a request, made anew for each attempt. `access` says whose credentials. */
  sign(access: Access, request: Unsigned): Promise<Record<string, string>> | Record<string, string>;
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

export interface Payload extends CallOptions, Content {
  query?: Query;
  headers?: Record<string, string>;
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
  budgets?: Record<Access, RateLimiter>;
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

interface Call extends Payload {
  method: Method;
  path: Segments;
}

/** The one way out to a CDN account. It sends only what the allow-list names, and gives a scan no way to write. */
export class Gateway {
  readonly #endpoint: Endpoint;
  readonly #transport: Transport;
  readonly #http: HttpClient;
  /** Slow answers to backfill must not take every slot. */
  readonly #backfill = new PQueue({ concurrency: PARALLEL_REQUESTS / 2 });

  constructor(endpoint: Endpoint, transport: Transport) {
    this.#endpoint = endpoint;
    this.#transport = transport;
    this.#http = new HttpClient(endpoint, transport);
    // An account's first gateway is the one that its scans wait for.
    if (transport.meter) transport.meter.budgets ??= this.#http.budgets;
  }

  /** For one scan. */
  reader(priority: Priority): Reader {
    const get = this.#getter(this.#http.open(priority, priority === 'repair'), 'read');
    return { get: priority === 'backfill' ? (...call) => this.#backfill.add(() => get(...call)) : get };
  }

  /** For the few reads that tell whether a service is serving. */
  servingReader(priority: Priority): Reader {
    return { get: this.#getter(this.#http.open(priority, true), 'read') };
  }

  /** For one repair. */
  writer(): Writer {
    const session = this.#http.open('repair', true);
    return {
      get: this.#getter(session, 'write'),
      write: (method, path, payload) => this.#send(session, 'write', { ...payload, method, path }),
    };
  }

  #getter(session: Session, credentials: Access): Reader['get'] {
    return (path, query, options) => this.#send(session, credentials, { ...options, method: 'GET', path, query });
  }

  async #send(session: Session, credentials: Access, call: Call): Promise<LoggedAnswer> {
    const { label, allowList } = this.#endpoint;
    const { meter, signal } = this.#transport;
    const pattern = patternOf(allowList, call.method, call.path);
    if (!pattern) throw new Error(`Not on ${label}'s allow-list: ${call.method} ${encodePath(call.path)}`);
    const access = call.method === 'GET' ? 'read' : 'write';
    if (access === 'write') requireUnmasked(call);

    let logged: LoggedCall | undefined;
    const answer = await this.#http.send(session, {
      access,
      decode,
      build: async () => {
        const outgoing = await this.#signed(credentials, call, pattern);
        if (access === 'write' && signal?.aborted) throw new Failure('Driftline was stopped.');
        if (meter) meter.calls[access]++;
        return outgoing;
      },
      observe: (attempt) => {
        if (!meter?.log) return;
        logged = entryFor({ pattern, query: call.query ?? {} }, attempt);
        meter.log.push(logged);
      },
    });
    if (answer.status < 500) return { ...answer, call: pattern, logged };
    throw new NoAnswer(`${label} answered HTTP ${answer.status}. The fault is on its side; try again shortly.`);
  }

  async #signed(credentials: Access, call: Call, pattern: AllowedCall): Promise<Outgoing> {
    const { method, path, query } = call;
    const { label, baseUrl, repairBaseUrl = baseUrl, prefixOf, headersFor, sign } = this.#endpoint;
    const address = credentials === 'write' ? repairBaseUrl : baseUrl;
    const url = new URL(address + (prefixOf?.(pattern) ?? '') + encodePath(path));
    for (const [name, value] of Object.entries({ ...query, ...this.#endpoint.query }))
      url.searchParams.set(name, String(value));
    const content = encode(call);
    const { body } = content;
    const signature = await sign(credentials, { method, url, body });
    const headers = { ...content.headers, ...headersFor?.(pattern), ...call.headers, ...signature };
    const { timeoutMs = call.timeoutMs } = this.#transport;
    return { party: label, address: url.origin, url, method, headers, body, timeoutMs };
  }
}
