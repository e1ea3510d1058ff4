import PQueue from 'p-queue';
import { isSameList } from '../../core/collections.ts';
import { ownKeyOf, serviceKey } from '../../core/diff/keys.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { SingleFlight } from '../../core/single-flight.ts';
import type { StateRecord } from '../../store/states.ts';
import { labelsOf, type Policy } from '../access/policy.ts';
import type { Deps } from '../runtime/deps.ts';
import { holdingsIn } from './holders.ts';
import { type SettledOwnership, settleOwnership } from './ownership.ts';
import { type FormerState, isPushed, type Ownership, PUSH_SOURCE, type State, type StateSet } from './state-set.ts';
import { suspicionOf } from './suspicion.ts';

type StateTrackerDeps = Deps<'stateReader' | 'pushedStates' | 'store' | 'clock' | 'providers' | 'policy'>;

const VANISHED = 'The state is no longer there. Put it back, or forget it under Sources.';

type StateRecords = ReadonlyMap<string, StateRecord>;

/** The states, judged against what each state was before: one that vanished or went back is reported as that. */
export class StateTracker {
  latest?: StateSet & { loadedAt: number };
  readonly #deps: StateTrackerDeps;
  /** A load must not write back a record that a person has just changed. */
  readonly #turns = new PQueue({ concurrency: 1 });
  readonly #loading = new SingleFlight(() => this.#load());
  /** As in the store. Only the active replica loads, and so nothing else writes them. */
  #records?: Map<string, StateRecord>;
  #settled?: SettledOwnership & { inputs: unknown[] };

  constructor(deps: StateTrackerDeps) {
    this.#deps = deps;
  }

  /** A load that began after this call, unless the latest is young enough. Callers that wait together share one. */
  load(maxAgeMs = 0): Promise<StateSet> {
    if (this.latest && this.#deps.clock.now() - this.latest.loadedAt < maxAgeMs) return Promise.resolve(this.latest);
    return this.#loading.run();
  }

  /** Changes one state's record, between two loads. Answering with nothing deletes it. */
  amend(name: string, change: (record?: StateRecord) => Promise<StateRecord | undefined>): Promise<void> {
    return this.#turns.add(async () => {
      await this.#write(name, await change((await this.#recorded()).get(name)));
      this.#settled = undefined;
    });
  }

  async #load(): Promise<StateSet> {
    const loadedAt = this.#deps.clock.now();
    const listed = await this.#deps.stateReader.load();
    this.latest = { ...(await this.#turns.add(() => this.#judge(listed))), loadedAt };
    return this.latest;
  }

  async #judge(listed: StateSet): Promise<StateSet> {
    const { pushedStates, store, policy } = this.#deps;
    const records = await this.#recorded();
    const watched = (await store.services.all()).map(({ report }) => report);
    const sources = [...listed.sources, PUSH_SOURCE];
    const found = withRemembered(listed, await pushedStates.states(), records);
    const judged = (hasOrphans: (name: string) => boolean): State[] =>
      found.map((state) => withSuspicion(state, records, hasOrphans(state.name)));

    // Whether an empty state is believed depends on where its services went, and it has no say in that.
    const { ownership, holdings, warnings } = this.#settle({ sources, states: judged(() => false) }, records);
    const orphaned = statesWithOrphans(watched, ownership);
    const states = judged((name) => orphaned.has(name));
    for (const state of states) state.warnings = warnings.get(state.name);
    const [names, sourceNames] = [new Set(states.map(({ name }) => name)), new Set(sources.map(({ name }) => name))];
    for (const { name, source, digest } of records.values())
      if (digest && !names.has(name) && sourceNames.has(source) && orphaned.has(name))
        states.push({ name, source, lock: { status: 'unknown' }, condition: 'vanished', fault: VANISHED });

    const byName = new Map(states.map((state) => [state.name, state]));
    for (const name of new Set([...records.keys(), ...byName.keys()]))
      await this.#write(name, nextRecord(byName.get(name), records.get(name), holdings.get(name)));
    return { sources, states, ownership, formerStates: formerStatesIn(records, byName, watched, ownership, policy) };
  }

  /** Most loads find every state as it was. */
  #settle(stateSet: StateSet, records: StateRecords): SettledOwnership {
    const { providers, policy } = this.#deps;
    const inputs = stateSet.states.flatMap(({ name, source, content, fault }) => [name, source, content, fault]);
    if (!this.#settled || !isSameList(this.#settled.inputs, inputs))
      this.#settled = { ...settleOwnership({ stateSet, records, providers, policy }), inputs };
    return this.#settled;
  }

  async #recorded(): Promise<Map<string, StateRecord>> {
    if (this.#records) return this.#records;
    const { store, policy } = this.#deps;
    const records = await store.states.all();
    const older = [...records.values()].filter(({ holdings }) => !holdings);
    const reports = older.length > 0 ? (await store.services.all()).map(({ report }) => report) : [];
    const holdingsOf = holdingsIn(reports, policy);
    for (const record of older) {
      record.holdings = holdingsOf(record);
      await store.states.save(record);
    }
    this.#records = records;
    return records;
  }

  async #write(name: string, record: StateRecord | undefined): Promise<void> {
    const { states } = this.#deps.store;
    const records = await this.#recorded();
    if (!isSameRecord(record, records.get(name))) await (record ? states.save(record) : states.forget(name));
    if (record) records.set(name, record);
    else records.delete(name);
  }
}

/** A plan has neither serial nor lineage, and leaves those of the state before it standing. */
export function recordOf({ name, source, content }: Omit<State, 'lock'>, before?: StateRecord): StateRecord {
  return {
    name,
    source,
    digest: content?.digest ?? '',
    serial: content?.serial ?? before?.serial,
    lineage: content?.lineage ?? before?.lineage,
    holdings: before?.holdings ?? [],
  };
}

/** A copy, with a fault if it cannot follow what was recorded under its name. */
function withSuspicion(state: State, records: StateRecords, hasOrphans: boolean): State {
  const record = records.get(state.name);
  // What was pushed under a name says nothing about a state that a source comes to list under it.
  const before = record && isPushed(record) && !isPushed(state) ? undefined : record;
  const suspect = state.content && suspicionOf(state.content, before, hasOrphans);
  if (!suspect) return { ...state };
  return { ...state, condition: suspect.condition, fault: `${suspect.cause} Restore it, or accept it under Sources.` };
}

function nextRecord(
  state: State | undefined,
  before: StateRecord | undefined,
  holdings: StateRecord['holdings'] = [],
): StateRecord | undefined {
  if (state && !state.fault) return { ...recordOf(state, before), holdings };
  if (state) return before && { ...before, holdings };
  return before && holdings.length > 0 ? { name: before.name, source: before.source, digest: '', holdings } : undefined;
}

function isSameRecord(a: StateRecord | undefined, b: StateRecord | undefined): boolean {
  return (
    a?.digest === b?.digest &&
    a?.source === b?.source &&
    (a?.holdings === b?.holdings || JSON.stringify(a?.holdings) === JSON.stringify(b?.holdings))
  );
}

/** Adds the states of sources that cannot be listed, and those that were pushed under a name that no source has. */
function withRemembered({ sources, states }: StateSet, pushed: readonly State[], records: StateRecords): State[] {
  const statuses = new Map(sources.map((status) => [status.name, status]));
  const names = new Set(states.map(({ name }) => name));
  const missing = [...records.values()].filter(
    ({ name, source, digest }) => digest && statuses.has(source) && !names.has(name),
  );
  for (const { name } of missing) names.add(name);
  const unlisted = missing.flatMap(({ name, source }): State[] => {
    const fault = statuses.get(source)?.fault;
    return fault ? [{ name, source, lock: { status: 'unknown' }, fault }] : [];
  });
  return [...states, ...pushed.filter(({ name }) => !names.has(name)), ...unlisted];
}

/** The states that held a watched resource which is compared with no state now. */
function statesWithOrphans(watched: readonly ServiceReport[], { groups }: Ownership): Set<string> {
  const claimed = new Set(groups.flat().map(({ key }) => key));
  const orphans = watched.flatMap(({ resources }) => resources).filter((one) => !claimed.has(ownKeyOf(one)));
  return new Set(orphans.map(({ stateName }) => stateName));
}

/** Only where it matters: a watched service has its labels, or another state waits to be compared. */
function formerStatesIn(
  records: StateRecords,
  states: ReadonlyMap<string, State>,
  watched: readonly ServiceReport[],
  { services }: Ownership,
  policy: Policy,
): FormerState[] {
  const names = new Map(watched.map((report) => [serviceKey(report), report.name]));
  return [...records.values()].flatMap(({ name, holdings = [] }) => {
    const left = holdings.flatMap(({ service, hasLeft, keys }) => {
      if (!hasLeft) return [];
      const key = serviceKey(service);
      const isAwaited = keys.length > 0 && services.get(key)?.leftOut.length;
      return isAwaited || (names.has(key) && labelsOf(policy, [name]).length > 0)
        ? [names.get(key) ?? service.name]
        : [];
    });
    return left.length > 0 && !states.get(name)?.condition ? [{ name, services: left }] : [];
  });
}
