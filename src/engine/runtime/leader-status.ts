// What only the active replica knows, put where the others can read it. It holds no field's value.

import { contentHash } from '../../core/value/json.ts';
import type { Resource } from '../../core/value/resource.ts';
import { group } from '../../core/value/value.ts';
import type { ScanStatus } from '../schedule/scan-status.ts';
import type { StateSet } from '../states/state-set.ts';
import type { Deps } from './deps.ts';

const STATES_KEY = 'estate';
const foundKey = (connection: number): string => `found ${connection}`;
const progressKey = (connection: number): string => `pace ${connection}`;

type Timing = Pick<NonNullable<ScanStatus['last']>, 'finishedAt' | 'durationMs'>;
type Found = Omit<NonNullable<ScanStatus['last']>, keyof Timing>;
type Timetable = Pick<ScanStatus, 'progress' | 'intervalMs'> & { timing?: Timing };

type LeaderStatusDeps = Deps<'store' | 'stateTracker' | 'connections'>;

/** Its entries are written by this release alone, and anew at each start. */
export class LeaderStatus {
  readonly #deps: LeaderStatusDeps;
  readonly #known = new Map<string, string>();
  readonly #postedFrom = new Map<string, unknown>();
  #leadersStates?: StateSet;

  constructor(deps: LeaderStatusDeps) {
    this.#deps = deps;
  }

  /** The states as this process last read them, or else as the active replica did, without their fields. */
  get stateSet(): StateSet | undefined {
    return this.#deps.stateTracker.latest ?? this.#leadersStates;
  }

  async post(): Promise<void> {
    const stateSet = this.#deps.stateTracker.latest;
    if (stateSet) await this.#post(STATES_KEY, stateSet, () => withoutFields(stateSet));
    for (const [index, { scanStatus }] of this.#deps.connections.entries()) {
      const { last, progress, intervalMs } = scanStatus;
      // What is large seldom changes, and what always changes is small.
      const { finishedAt, durationMs, ...found } = last ?? {};
      await this.#post(foundKey(index), last, () => found);
      const timetable = { progress, intervalMs, timing: last && { finishedAt, durationMs } };
      await this.#post(progressKey(index), timetable, () => timetable);
    }
  }

  async read(): Promise<void> {
    const changed = await this.#deps.store.leaderStatus.changedFrom(this.#known);
    for (const [key, { hash }] of changed) this.#known.set(key, hash);
    const entry = <T>(key: string): T | undefined => JSON.parse(changed.get(key)?.body ?? 'null') ?? undefined;
    this.#leadersStates = entry<StateSet>(STATES_KEY) ?? this.#leadersStates;
    for (const [index, { scanStatus }] of this.#deps.connections.entries()) {
      const found = entry<Found>(foundKey(index));
      const timetable = entry<Timetable>(progressKey(index));
      if (timetable) [scanStatus.progress, scanStatus.intervalMs] = [timetable.progress, timetable.intervalMs];
      const latest = found ?? scanStatus.last;
      const timing = timetable ? timetable.timing : scanStatus.last;
      if (latest && timing)
        scanStatus.last = { ...latest, finishedAt: timing.finishedAt, durationMs: timing.durationMs };
      // The two entries are written apart, so this one may have come first.
      else if (found) this.#known.delete(foundKey(index));
    }
  }

  /** `source` is what the entry is made from. While that is the same object, there is nothing to work out. */
  async #post(key: string, source: unknown, entry: () => unknown): Promise<void> {
    if (source === undefined || this.#postedFrom.get(key) === source) return;
    const body = JSON.stringify(entry());
    const hash = contentHash(body);
    if (hash !== this.#known.get(key)) await this.#deps.store.leaderStatus.save(key, hash, body);
    this.#known.set(key, hash);
    this.#postedFrom.set(key, source);
  }
}

function withoutFields({ sources, states, formerStates }: StateSet): StateSet {
  const bare = (resource: Resource): Resource => ({ ...resource, fields: group([]), declared: undefined });
  return {
    sources,
    formerStates,
    states: states.map(({ content, ...state }) => ({
      ...state,
      content: content && { ...content, resources: content.resources.map(bare), ciphertexts: [], reported: undefined },
    })),
  };
}
