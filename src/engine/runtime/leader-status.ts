// What only the active replica knows, put where the others can read it. It holds no field's value.

import { contentHash } from '../../core/value/json.ts';
import type { Resource } from '../../core/value/resource.ts';
import { group } from '../../core/value/value.ts';
import type { Store } from '../../store/store.ts';
import type { Pace } from '../scan/scan-status.ts';
import type { Estate } from '../states/state-set.ts';

const ESTATE = 'estate';

type Timing = Pick<NonNullable<Pace['last']>, 'finishedAt' | 'durationMs'>;
type Found = Omit<NonNullable<Pace['last']>, keyof Timing>;
type Going = Pick<Pace, 'progress' | 'intervalMs'> & { timing?: Timing };

/** Its entries are written by this release alone, and anew at each start. */
export class Bulletin {
  /** The states as the active replica last saw them, without their fields. */
  estate?: Estate;
  readonly #store: Store;
  readonly #paces: () => Pace[];
  readonly #known = new Map<string, string>();
  readonly #postedFrom = new Map<string, unknown>();

  constructor(store: Store, paces: () => Pace[]) {
    this.#store = store;
    this.#paces = paces;
  }

  async post(estate: Estate | undefined): Promise<void> {
    if (estate) await this.#post(ESTATE, estate, () => withoutFields(estate));
    for (const [index, { last, progress, intervalMs }] of this.#paces().entries()) {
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
    const news = await this.#store.bulletins.changedFrom(this.#known);
    for (const [key, { hash }] of news) this.#known.set(key, hash);
    const entry = <T>(key: string): T | undefined => JSON.parse(news.get(key)?.body ?? 'null') ?? undefined;
    this.estate = entry<Estate>(ESTATE) ?? this.estate;
    for (const [index, pace] of this.#paces().entries()) {
      const found = entry<Found>(`found ${index}`);
      const { timing, ...going } = entry<Going>(`pace ${index}`) ?? { ...pace, timing: pace.last };
      const latest = found ?? pace.last;
      [pace.progress, pace.intervalMs] = [going.progress, going.intervalMs];
      if (latest && timing) pace.last = { ...latest, finishedAt: timing.finishedAt, durationMs: timing.durationMs };
      // The two entries are written apart, so this one may have come first.
      else if (found) this.#known.delete(`found ${index}`);
    }
  }

  /** `source` is what the entry is made from. While that is the same object, there is nothing to work out. */
  async #post(key: string, source: unknown, entry: () => unknown): Promise<void> {
    if (source === undefined || this.#postedFrom.get(key) === source) return;
    const body = JSON.stringify(entry());
    const hash = contentHash(body);
    if (hash !== this.#known.get(key)) await this.#store.bulletins.save(key, hash, body);
    this.#known.set(key, hash);
    this.#postedFrom.set(key, source);
  }
}

function withoutFields({ sources, states, formerStates }: Estate): Estate {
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
