import { type Clock, SECOND } from '../../../core/time/clock.ts';
import { retryAfter } from '../../../http/backoff.ts';
import type { Answer } from '../../../http/exchange.ts';
import type { ArmClient } from '../api/client.ts';
import type { Operation } from '../api/schemas.ts';

const USUAL_PAUSE_MS = 5 * SECOND;
const RUNNING: Operation = { status: 'InProgress' };

/** Follows one long-running operation at a time, and asks about it no more often than Azure said to. */
export class Operations {
  readonly #client: ArmClient;
  readonly #clock: Clock;
  #pauseMs = USUAL_PAUSE_MS;
  #askAt = 0;

  constructor(client: ArmClient, clock: Clock) {
    this.#client = client;
    this.#clock = clock;
  }

  /** The link to poll. It is empty for a write that finished at once. */
  begin({ headers }: Answer): string {
    const now = this.#clock.now();
    const link = headers.get('azure-asyncoperation') ?? '';
    this.#pauseMs = (retryAfter(headers, now) ?? now + USUAL_PAUSE_MS) - now;
    this.#askAt = link ? now + this.#pauseMs : 0;
    return link;
  }

  /** Undefined when it cannot be polled, and only the object's own state can tell. */
  async poll(link: string): Promise<Operation | undefined> {
    if (this.#clock.now() < this.#askAt) return RUNNING;
    this.#askAt = this.#clock.now() + this.#pauseMs;
    return link ? this.#client.operation(link) : undefined;
  }
}

export function hasFailed(operation: Operation | undefined): boolean {
  return operation?.status === 'Failed' || operation?.status === 'Canceled';
}

export function isRunning(operation: Operation | undefined): boolean {
  return operation !== undefined && operation.status !== 'Succeeded' && !hasFailed(operation);
}
