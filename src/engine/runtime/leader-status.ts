// What only the active replica knows, put where the others can read it. It holds no field's value.

import { contentHash } from '../../core/value/json.ts';
import type { Resource } from '../../core/value/resource.ts';
import { group } from '../../core/value/value.ts';
import type { Store } from '../../store/store.ts';
import type { ScanStatus } from '../scan/scan-status.ts';
import type { StateSet } from '../states/state-set.ts';

const ESTATE = 'estate';

type Timing = Pick<NonNullable<ScanStatus['last']>, 'finishedAt' | 'durationMs'>;
type Found = Omit<NonNullable<ScanStatus['last']>, keyof Timing>;
type Going = Pick<ScanStatus, 'progress' | 'intervalMs'> & { timing?: Timing };

/** Its entries are written by this release alone, and anew at each start. */
export class LeaderStatus {
  /** The states as the active replica last saw them, without their fields. */
  stateSet?: StateSet;
  readonly #store: Store;
  readonly #scanStatuses: () => ScanStatus[];
  readonly #known = new Map<string, string>();
  readonly #postedFrom = new Map<string, unknown>();

  constructor(store: Store, scanStatuses: () => ScanStatus[]) {
    this.#store = store;
    this.#scanStatuses = scanStatuses;
  }

  async post(stateSet: StateSet | undefined): Promise<void> {
    if (stateSet) await this.#post(ESTATE, stateSet, () => withoutFields(stateSet));
    for (const [index, { last, progress, intervalMs }] of this.#scanStatuses().entries()) {
      // What is large seldom changes, and what always changes is small.
      const { finishedAt, durationMs, ...found } = last ?? {};
      await this.#post(`found ${index}`, last, () => found);
      await this.#post(`pace ${index}`, {}, () => ({
        progress,
        intervalMs,
        timing: last && { finishedAt, durationMs },
      }));
    }
  }

  async read(): Promise<void> {
    const news = await this.#store.leaderStatus.changedFrom(this.#known);
    for (const [key, { hash }] of news) this.#known.set(key, hash);
    const entry = <T>(key: string): T | undefined => JSON.parse(news.get(key)?.body ?? 'null') ?? undefined;
    this.stateSet = entry<StateSet>(ESTATE) ?? this.stateSet;
    for (const [index, scanStatus] of this.#scanStatuses().entries()) {
      const found = entry<Found>(`found ${index}`);
      const { timing, ...going } = entry<Going>(`pace ${index}`) ?? { ...scanStatus, timing: scanStatus.last };
      const latest = found ?? scanStatus.last;
      [scanStatus.progress, scanStatus.intervalMs] = [going.progress, going.intervalMs];
      if (latest && timing)
        scanStatus.last = { ...latest, finishedAt: timing.finishedAt, durationMs: timing.durationMs };
      // The two entries are written apart, so this one may have come first.
      else if (found) this.#known.delete(`found ${index}`);
    }
  }

  /** `source` is what the entry is made from. While that is the same object, there is nothing to work out. */
  async #post(key: string, source: unknown, entry: () => unknown): Promise<void> {
    if (source === undefined || this.#postedFrom.get(key) === source) return;
    const body = JSON.stringify(entry());
    const hash = contentHash(body);
    if (hash !== this.#known.get(key)) await this.#store.leaderStatus.save(key, hash, body);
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
      content: content && { ...content, resources: content.resources.map(bare), ciphertexts: [] },
    })),
  };
}
