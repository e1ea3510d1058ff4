import PQueue from 'p-queue';
import type { Client } from '../hosted/client.ts';
import { pathOf, type Stack, StackStatus } from './stacks.ts';

const QUIET_CHECKS = 20;

interface Known {
  stack: Stack;
  status: StackStatus;
  round: number;
}

/**
 * A stack's version and lock cost a request each. So a round asks about every stack that is new, busy
 * or changed in the listing, and about only a few quiet ones, in turn, in case the listing hid a change.
 */
export class StatusCache {
  readonly #client: Client;
  readonly #queue = new PQueue({ concurrency: 4 });
  #known = new Map<string, Known>();
  #round = 0;

  constructor(client: Client) {
    this.#client = client;
  }

  /** Starts a round, and gives the way to learn the status of each of `stacks`. */
  nextRound(stacks: readonly Stack[]): (stack: Stack) => Promise<StackStatus> {
    const round = ++this.#round;
    const trusted = stacks
      .flatMap((stack) => this.#ifQuiet(stack) ?? [])
      .sort((a, b) => a.round - b.round)
      .slice(QUIET_CHECKS);
    const known = new Map(trusted.map((entry) => [pathOf(entry.stack), entry]));
    this.#known = known;
    return async (stack) => {
      const path = pathOf(stack);
      const entry = known.get(path) ?? {
        stack,
        round,
        status: await this.#queue.add(() => this.#client.get(path, StackStatus)),
      };
      known.set(path, entry);
      return entry.status;
    };
  }

  #ifQuiet(stack: Stack): Known | undefined {
    const known = this.#known.get(pathOf(stack));
    if (!known || known.status.currentOperation) return undefined;
    const isSame = known.stack.lastUpdate === stack.lastUpdate && known.stack.resourceCount === stack.resourceCount;
    return isSame ? known : undefined;
  }
}
