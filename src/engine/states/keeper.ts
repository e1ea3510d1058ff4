import type { Clock } from '../../core/clock.ts';
import type { StateRecord } from '../../store/states.ts';
import type { Store } from '../../store/store.ts';
import { Chore } from '../chore.ts';
import type { Catalog } from './catalog.ts';
import { believedStates, type Estate, type State } from './estate.ts';
import { INBOX, type Inbox } from './inbox.ts';
import { suspicionOf } from './suspicion.ts';

const VANISHED = 'The state is no longer there. Put it back, or forget it under Sources.';

interface Parts {
  catalog: Catalog;
  inbox: Inbox;
  store: Store;
  clock: Clock;
}

/** The estate, judged against what each state was before: one that vanished or went back is reported as that. */
export class StateKeeper {
  latest?: Estate & { loadedAt: number };
  readonly #parts: Parts;
  readonly #loading = new Chore(() => this.#load());

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** A load that began after this call, unless the latest is young enough. Callers that wait together share one. */
  load(maxAgeMs = 0): Promise<Estate> {
    if (this.latest && this.#parts.clock.now() - this.latest.loadedAt < maxAgeMs) return Promise.resolve(this.latest);
    return this.#loading.run();
  }

  async #load(): Promise<Estate> {
    const { catalog, inbox, store, clock } = this.#parts;
    const loadedAt = clock.now();
    const listed = await catalog.load();
    // Last, so that a dropped copy never displaces the real state.
    const pushed = (await inbox.states()).filter(({ name }) => !listed.states.some((state) => state.name === name));
    const found = { sources: [...listed.sources, INBOX], states: [...listed.states, ...pushed] };

    const records = await store.states.all();
    const orphaned = await this.#statesWithOrphans(found);
    const states = found.states.map((state) => ({
      ...state,
      ...(state.content && suspicionOf(state.content, records.get(state.name), orphaned.has(state.name))),
    }));
    for (const state of believedStates({ ...found, states })) {
      const before = records.get(state.name);
      if (before?.digest !== state.content.digest || before.source !== state.source)
        await store.states.save(recordOf(state, before));
    }

    for (const { name, source } of records.values()) {
      const status = found.sources.find((candidate) => candidate.name === source);
      if (states.some((state) => state.name === name)) continue;
      const lock = { status: 'unknown' as const };
      if (status?.fault) states.push({ name, source, lock, fault: status.fault });
      else if (status && orphaned.has(name))
        states.push({ name, source, lock, fault: VANISHED, condition: 'vanished' });
      else await store.states.forget(name);
    }
    this.latest = { sources: found.sources, states, loadedAt };
    return this.latest;
  }

  /** The states that held a watched resource which no state holds now. */
  async #statesWithOrphans(estate: Estate): Promise<Set<string>> {
    const claimed = new Set(believedStates(estate).flatMap(({ content }) => content.resources.map(({ key }) => key)));
    const watched = (await this.#parts.store.services.all()).flatMap(({ report }) => report.resources);
    return new Set(
      watched.filter(({ key }) => !claimed.has(key.replace(/#\d+$/, ''))).map(({ stateName }) => stateName),
    );
  }
}

/** A plan has neither serial nor lineage, and leaves those of the state before it standing. */
export function recordOf({ name, source, content }: State, before?: StateRecord): StateRecord {
  return {
    name,
    source,
    digest: content?.digest ?? '',
    serial: content?.serial ?? before?.serial,
    lineage: content?.lineage ?? before?.lineage,
  };
}
