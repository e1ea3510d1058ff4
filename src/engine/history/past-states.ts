import { explain, fallBackOn } from '../../core/failure.ts';
import { MINUTE, SECOND } from '../../core/time/clock.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Deps } from '../runtime/deps.ts';
import type { EarlierRevision } from '../states/state-reader.ts';

const MOST_EARLIER_STATES = 20;
/** Long enough for all of a state's services to have their turn. */
const KEPT_FOR_MS = 30 * MINUTE;
/** Services whose turns come together share a failure too. It is forgotten before any of them tries again. */
const FAILURE_KEPT_FOR_MS = 30 * SECOND;

export interface PastState {
  /** It held this from then until the next one. */
  at: number;
  /** Absent when it could not be read. */
  resources?: readonly Resource[];
}

export interface StateHistory {
  /** Oldest first. */
  states: PastState[];
  notes: string[];
  /** Something could not be read, and may be later. */
  hasFailed?: boolean;
}

interface Downloads {
  usedAt: number;
  version?: string;
  failedAt?: number;
  listing?: Promise<EarlierRevision[]>;
  contents: Map<string, Promise<readonly Resource[] | undefined>>;
}

type PastStatesDeps = Deps<'stateReader' | 'clock' | 'signal'>;

/** The earlier states that backends keep. Each is downloaded once for all of its services. */
export class PastStates {
  readonly #deps: PastStatesDeps;
  readonly #kept = new Map<string, Downloads>();

  constructor(deps: PastStatesDeps) {
    this.#deps = deps;
  }

  async since(from: number, name: string): Promise<StateHistory> {
    const { stateReader, clock, signal } = this.#deps;
    const current = stateReader.current(name);
    const unknown = `The backend of ${name} does not say what it held earlier, so earlier changes are shown without drift.`;
    if (!current) return { states: [], notes: [unknown] };
    const { modifiedAt } = current;
    const states: PastState[] =
      modifiedAt === undefined ? [] : [{ at: modifiedAt, resources: current.content.resources }];
    let next = modifiedAt ?? Number.POSITIVE_INFINITY;
    if (next <= from) return { states, notes: [] };
    if (!current.earlier) return { states, notes: [unknown] };

    const kept: Downloads = this.#kept.get(name) ?? { usedAt: 0, contents: new Map() };
    this.#kept.set(name, kept);
    kept.usedAt = clock.now();
    await forgetOldFailures(kept);
    if (!kept.listing || kept.version !== current.version) kept.listing = current.earlier(MOST_EARLIER_STATES);
    kept.version = current.version;
    const failed = (note: string): StateHistory => {
      kept.failedAt ??= clock.now();
      return { states, notes: [note], hasFailed: true };
    };
    try {
      for (const { id, at, read } of await kept.listing) {
        // Without its time, nothing says when the one before it ended either.
        if (at === undefined || at > next || next <= from || signal.aborted) break;
        const content = kept.contents.get(id) ?? read().then(({ resources }) => resources, fallBackOn(undefined));
        kept.contents.set(id, content);
        states.unshift({ at, resources: await content });
        next = at;
      }
    } catch (error) {
      return failed(`The earlier states of ${name} were not read. ${explain(error)}`);
    }
    const isWhole = states.every(({ resources }) => resources);
    // Where the current one has no time, nothing says how long the one before it lasted.
    const newest = states.at(-1);
    if (modifiedAt === undefined && newest) states.push({ at: newest.at + 1 });
    return isWhole ? { states, notes: [] } : failed(`Some earlier states of ${name} could not be read.`);
  }

  dropUnused(): void {
    const now = this.#deps.clock.now();
    for (const [name, { usedAt }] of this.#kept) if (now - usedAt > KEPT_FOR_MS) this.#kept.delete(name);
  }
}

async function forgetOldFailures(kept: Downloads): Promise<void> {
  if (kept.failedAt === undefined || Math.abs(kept.usedAt - kept.failedAt) < FAILURE_KEPT_FOR_MS) return;
  kept.failedAt = undefined;
  kept.listing = undefined;
  for (const [id, content] of [...kept.contents]) if (!(await content)) kept.contents.delete(id);
}
