import PQueue from 'p-queue';
import { SECOND } from '../../core/clock.ts';
import { settlesWithin } from '../event-loop.ts';

const PARALLEL_READS = 4;
const SLOW_AFTER_MS = SECOND;

/** Why a service is read: it went down or came back, its listing moved, or only that it is due. */
export type Urgency = 'outage' | 'change' | 'routine';

type Read = () => Promise<void>;

interface Waiting {
  read: Read;
  urgencies: Set<Urgency>;
  done: Promise<void>;
  begin(reading: Promise<void>): void;
}

/**
 * The full reads of one connection's services. A service has at most one under way and one waiting. Those that
 * were quick last time have a lane of their own, so that they never wait behind those that are slow.
 */
export class ReadQueue {
  readonly #outageLane = new PQueue({ concurrency: PARALLEL_READS });
  readonly #quickLane = new PQueue({ concurrency: PARALLEL_READS });
  readonly #slowLane = new PQueue({ concurrency: PARALLEL_READS });
  readonly #waiting = new Map<string, Waiting>();
  readonly #underWay = new Map<string, Promise<void>>();
  readonly #wereQuick = new Set<string>();

  /** It takes over the place of a read that is still waiting, and whoever asked for that gets this one. */
  add(key: string, urgency: Urgency, read: Read): Promise<void> {
    const waiting = this.#waiting.get(key) ?? waitingFor(read);
    this.#waiting.set(key, Object.assign(waiting, { read }));
    if (!waiting.urgencies.has(urgency)) void this.#lineUp(key, waiting, urgency);
    waiting.urgencies.add(urgency);
    return waiting.done;
  }

  async #lineUp(key: string, waiting: Waiting, urgency: Urgency): Promise<void> {
    await this.#underWay.get(key);
    const isQuick = urgency === 'routine' && this.#wereQuick.has(key);
    const lane = urgency === 'outage' ? this.#outageLane : isQuick ? this.#quickLane : this.#slowLane;
    await lane.add(() => this.#take(key, waiting, isQuick), { priority: Number(urgency === 'change') });
  }

  async #take(key: string, waiting: Waiting, mustBeQuick: boolean): Promise<void> {
    if (this.#waiting.get(key) !== waiting) return;
    this.#waiting.delete(key);
    waiting.begin(waiting.read());
    const leave = (): void => void this.#underWay.delete(key);
    const reading = waiting.done.then(leave, leave);
    this.#underWay.set(key, reading);
    this.#wereQuick.delete(key);
    if (await settlesWithin(SLOW_AFTER_MS, reading)) this.#wereQuick.add(key);
    else if (!mustBeQuick) await reading;
  }
}

function waitingFor(read: Read): Waiting {
  let begin: Waiting['begin'] = () => undefined;
  const done = new Promise<void>((resolve) => {
    begin = resolve;
  });
  return { read, urgencies: new Set(), done, begin };
}
