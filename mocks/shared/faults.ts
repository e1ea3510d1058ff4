import type { Clock } from '../clock.ts';
import type { LoggedRequest } from './request-log.ts';

export interface RequestPattern {
  /** Any method when absent. */
  readonly method?: string;
  /** Tested against the path as sent, with its query. */
  readonly path: RegExp;
  /** How many requests to affect. When absent, all until the fault is removed. */
  readonly times?: number;
}

export interface Timing {
  /** Let the request take effect first, so that only the answer is lost. */
  readonly afterEffect?: boolean;
}

export interface Answer extends Timing {
  /** An object is sent as JSON, a string as HTML. */
  readonly body?: object | string;
  readonly headers?: Readonly<Record<string, string>>;
}

export type RemoveFault = () => void;

/** What can happen to the requests that match a pattern. */
export interface FaultChoice {
  respond(status: number, answer?: Answer): RemoveFault;
  /** No answer comes; the request rejects when its signal aborts. */
  hang(timing?: Timing): RemoveFault;
  disconnect(timing?: Timing): RemoveFault;
  delay(ms: number): RemoveFault;
  /** The request waits for what `wait` gives, and then takes effect even if its sender has gone. */
  until(wait: () => Promise<unknown>): RemoveFault;
  before(callback: () => void): RemoveFault;
  after(callback: () => void): RemoveFault;
}

type Interceptor = (request: Request, proceed: () => Promise<Response>) => Promise<Response>;

interface Fault {
  readonly pattern: RequestPattern;
  readonly intercept: Interceptor;
  remaining: number;
}

/** Faults that match one request nest, the first injected outermost. */
export class Faults {
  readonly #clock: Clock;
  readonly #faults = new Set<Fault>();
  /** Node links a request to its caller's signal weakly: one that nothing holds would never hear the abort. */
  readonly #waiting = new Set<Request>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  on(pattern: RequestPattern): FaultChoice {
    const inject = (intercept: Interceptor): RemoveFault => {
      const fault = { pattern, intercept, remaining: pattern.times ?? Number.POSITIVE_INFINITY };
      this.#faults.add(fault);
      return () => void this.#faults.delete(fault);
    };
    const replaceAnswer = (timing: Timing, answer: (request: Request) => Response | Promise<Response>): RemoveFault =>
      inject(async (request, proceed) => {
        if (timing.afterEffect) await proceed();
        return answer(request);
      });

    return {
      respond: (status, answer = {}) => replaceAnswer(answer, () => toResponse(status, answer)),
      hang: (timing = {}) => replaceAnswer(timing, (request) => this.#unlessAborted(request, new Promise(() => {}))),
      disconnect: (timing = {}) => replaceAnswer(timing, () => Response.error()),
      delay: (ms) => inject((request, proceed) => this.#unlessAborted(request, this.#clock.sleep(ms)).then(proceed)),
      until: (wait) => inject((_, proceed) => wait().then(proceed)),
      before: (callback) =>
        inject((_, proceed) => {
          callback();
          return proceed();
        }),
      after: (callback) => inject((_, proceed) => proceed().finally(callback)),
    };
  }

  clear(): void {
    this.#faults.clear();
  }

  /** Passes a request through the faults that match it, on its way to `answer`. */
  apply(request: Request, { method, path }: LoggedRequest, answer: () => Promise<Response>): Promise<Response> {
    const matching = [...this.#faults].filter(
      ({ pattern }) => (pattern.method ?? method) === method && path.search(pattern.path) >= 0,
    );
    const proceed = (): Promise<Response> => {
      const fault = matching.shift();
      if (!fault) return answer();
      return fault.remaining-- > 0 ? fault.intercept(request, proceed) : proceed();
    };
    return proceed();
  }

  async #unlessAborted<T>(request: Request, work: Promise<T>): Promise<T> {
    const { signal } = request;
    signal.throwIfAborted();
    const aborted = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    this.#waiting.add(request);
    try {
      return await Promise.race([work, aborted]);
    } finally {
      this.#waiting.delete(request);
    }
  }
}

function toResponse(status: number, { body = { msg: `Injected ${status}` }, headers }: Answer): Response {
  if (typeof body !== 'string') return Response.json(body, { status, headers });
  return new Response(body, { status, headers: { 'content-type': 'text/html', ...headers } });
}
