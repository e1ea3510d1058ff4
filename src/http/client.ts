import PQueue from 'p-queue';
import { type Clock, HOUR, SECOND } from '../core/time/clock.ts';
import { backoffMs, RetryBudget, retryAfter } from './backoff.ts';
import { type Priority, RateLimiter, urgency } from './budget.ts';
import {
  type Answer,
  type Bytes,
  exchange,
  type Fetch,
  NoAnswer,
  type Outgoing,
  Throttled,
  TooLarge,
} from './exchange.ts';
import { Pause } from './pause.ts';
import type { Rate } from './token-bucket.ts';

const ATTEMPTS = 3;
export const PARALLEL_REQUESTS = 8;
const PARALLEL_URGENT_REQUESTS = 16;
const RETRY_BUDGET_MS = 30 * SECOND;

export type Access = 'read' | 'write';

/** How much one account at a CDN or a backend may be asked, and how it says that it has had enough. */
export interface Limits {
  label: string;
  /** Writes draw on the reads' budget unless they have a limit of their own. */
  rates: { read: Rate; write?: Rate };
  /** Whether it had no effect, and waiting would help. By default, that is any 429. */
  isThrottled?(answer: Answer): boolean;
  /** When the next request is allowed, for one that says so otherwise than by `Retry-After`. */
  retryAt?(answer: Answer, now: number): number | undefined;
}

/** The requests of one scan, one repair or one read of a source. */
export interface Session {
  priority: Priority;
  /** It waits behind no ordinary read, neither for a slot nor for the budget. */
  isUrgent: boolean;
  retryBudget: RetryBudget;
  /** Where a person is asking: the count of each pause when they did. They may try although that one lasts. */
  pausesBefore?: ReadonlyMap<Pause, number>;
}

export interface Call<Body> {
  /** Only a read is ever sent again. */
  access: Access;
  /** Asked for each attempt once its turn has come, because a signature holds the time. */
  build(): Outgoing | Promise<Outgoing>;
  decode(bytes: Bytes): Body;
  /** Told how each attempt ended. */
  observe?(answer: Answer<Body> | NoAnswer): void;
}

/** One account's requests: the budget, how many go at once, pausing when it asks, and trying reads again. */
export class HttpClient {
  readonly budgets: Record<Access, RateLimiter>;
  readonly #limits: Limits;
  readonly #fetch: Fetch;
  readonly #clock: Clock;
  readonly #pauses: Record<Access, Pause>;
  readonly #urgentSlots = new PQueue({ concurrency: PARALLEL_URGENT_REQUESTS });
  readonly #slots = new PQueue({ concurrency: PARALLEL_REQUESTS });

  constructor(limits: Limits, transport: { fetch: Fetch; clock: Clock }) {
    const { clock } = transport;
    const { read, write } = limits.rates;
    this.#limits = limits;
    this.#fetch = (request) => transport.fetch(request);
    this.#clock = clock;
    const [budget, pause] = [new RateLimiter(read, clock), new Pause(clock)];
    this.budgets = { read: budget, write: write ? new RateLimiter(write, clock) : budget };
    this.#pauses = { read: pause, write: write ? new Pause(clock) : pause };
  }

  open(priority: Priority, isUrgent = false): Session {
    const isAsked = priority === 'refresh' || priority === 'repair';
    const pausesBefore = isAsked ? new Map(Object.values(this.#pauses).map((one) => [one, one.count])) : undefined;
    return { priority, isUrgent, pausesBefore, retryBudget: new RetryBudget(RETRY_BUDGET_MS, this.#clock) };
  }

  /** Gives the last answer, whatever its status. Throws `Throttled` or `NoAnswer`. */
  async send<Body>(session: Session, call: Call<Body>): Promise<Answer<Body>> {
    const { isThrottled = ({ status }) => status === 429, retryAt } = this.#limits;
    const pause = this.#pauses[call.access];
    for (let attempt = 0; ; attempt++) {
      const answer = await this.#exchangeInTurn(session, call);
      call.observe?.(answer);
      // Not even a throttled write: a repair checks the CDN just before each, and that check would be old by then.
      const isLast = call.access === 'write' || attempt === ATTEMPTS - 1;
      if (answer instanceof NoAnswer) {
        if (isLast || answer.isTimeout || answer instanceof TooLarge) throw answer;
        await this.#clock.sleep(backoffMs(attempt));
        continue;
      }
      const now = this.#clock.now();
      const askedFor = retryAfter(answer.headers, now);
      if (isThrottled(answer)) {
        pause.extendTo(retryAt?.(answer, now) ?? askedFor ?? now + 4 * backoffMs(attempt), answer.status);
        if (isLast) throw this.#throttled(pause);
      } else if (isLast || !mayPass(answer)) return answer;
      else if (askedFor === undefined) await this.#clock.sleep(backoffMs(attempt));
      else if (!(await session.retryBudget.waitUntil(askedFor))) return answer;
    }
  }

  /** A pause that begins while a request waits sends it back in line, so that not all leave at once when it ends. */
  async #exchangeInTurn<Body>(session: Session, call: Call<Body>): Promise<Answer<Body> | NoAnswer> {
    const { priority, isUrgent } = session;
    const [budget, pause] = [this.budgets[call.access], this.#pauses[call.access]];
    const slots = isUrgent ? this.#urgentSlots : this.#slots;
    // A limit on writes alone is one that no read can have used up.
    const mayBorrow = isUrgent && budget === this.budgets.read;
    for (;;) {
      const { count, until } = pause;
      const hasWaited = await session.retryBudget.waitUntil(until);
      if (!hasWaited && session.pausesBefore?.get(pause) !== count) throw this.#throttled(pause);
      await (mayBorrow ? budget.borrow(priority) : budget.take(priority));
      const isPausedAnew = (): boolean => pause.count > count && pause.until > this.#clock.now();
      const answer = await slots.add(async () => (isPausedAnew() ? undefined : this.#exchange(call)), {
        priority: urgency(priority),
      });
      if (!answer) continue;
      if (!hasWaited && pause.count === count && !(answer instanceof NoAnswer) && answer.status < 400) pause.end();
      return answer;
    }
  }

  async #exchange<Body>({ build, decode }: Call<Body>): Promise<Answer<Body> | NoAnswer> {
    const answer = await exchange(await build(), this.#fetch);
    return answer instanceof NoAnswer ? answer : { ...answer, body: decode(answer.body) };
  }

  #throttled({ asked }: Pause): Throttled {
    // No limit runs for longer than an hour, whatever one header says.
    const seconds = Math.ceil(Math.min(asked.until - this.#clock.now(), HOUR) / SECOND);
    const advice = seconds > 30 ? `It asks for a wait of ${Math.ceil(seconds / 60)} min.` : 'Try again shortly.';
    return new Throttled(
      `${this.#limits.label} is limiting this account's request rate (HTTP ${asked.status}). ${advice}`,
    );
  }
}

/** A server's own fault, unless it says that it has no such call. */
function mayPass({ status }: Answer): boolean {
  return status >= 500 && status !== 501;
}
