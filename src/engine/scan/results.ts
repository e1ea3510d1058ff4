import { hostnameSubject } from '../../core/diff/hostnames.ts';
import { isRivalClaim, serviceKey, subjectOf } from '../../core/diff/keys.ts';
import { outagesIn } from '../../core/diff/outage.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { settlesWithin } from '../../core/time/settles-within.ts';
import type { Assessment } from '../../providers/provider.ts';
import { inCodeOf } from '../code/meaning/in-code.ts';
import type { Deps } from '../runtime/deps.ts';
import type { State, StateSet } from '../states/state-set.ts';
import type { Target } from '../targets/targets.ts';
import { LockWatch } from './locks.ts';
import type { ScanResult } from './settle.ts';

const LOCK_WAIT_MS = 400;

/** What a result rests on: the states as they were read, and when the CDN was asked after that. */
export interface Basis extends Pick<ScanResult, 'scan' | 'readAt'> {
  stateSet: StateSet;
}

type ResultsDeps = Deps<
  'store' | 'stateTracker' | 'recorder' | 'historySync' | 'clock' | 'codeStore' | 'providers' | 'mask'
>;

/** Takes what a read found to the recorder and the history, with what the states say of an apply under way. */
export class Results {
  readonly #deps: ResultsDeps;
  readonly #locks = new LockWatch();
  readonly #laterStates = new WeakMap<Basis, Promise<StateSet | undefined>>();
  #scans = 0;

  constructor(deps: ResultsDeps) {
    this.#deps = deps;
  }

  /** Numbers a scan as soon as it has its states, so that a later one has neither older states nor an older read. */
  begin(stateSet: StateSet): Basis {
    return { stateSet, scan: ++this.#scans, readAt: this.#deps.clock.now() };
  }

  /** Answers with the report as it now stands in the store. */
  async record(target: Target, assessment: Assessment, basis: Basis): Promise<ServiceReport> {
    const { stateTracker, recorder, historySync } = this.#deps;
    const { scan, stateSet } = basis;
    // An apply can begin, or even end, between reading a state and reading the CDN.
    // An outage that the serving check has shown is no longer new, but what the states said then still counts.
    const after = await ((await this.#hasNewProblem(assessment.report))
      ? stateTracker.load()
      : this.#laterStates.get(basis));
    const report = await recorder.record(this.#scanResult(target, assessment, basis, after));
    const states = statesOf(target, stateSet);
    await historySync.note({ scan, target, report, states, stamp: assessment.historyStamp });
    return report;
  }

  /** For a scan of many services, most of which are as they were. Those are only added to `unchanged`. */
  async recordIfChanged(target: Target, assessment: Assessment, basis: Basis, unchanged: string[]): Promise<void> {
    const { recorder, historySync } = this.#deps;
    const key = serviceKey(target);
    if (isGoneFromBoth(assessment.report, basis.stateSet)) return recorder.retire(key);
    if (historySync.isAtRest(key) && recorder.takeAsUnchanged(this.#scanResult(target, assessment, basis)))
      unchanged.push(key);
    else await this.record(target, assessment, basis);
  }

  /** Shows what a serving check found, while the full read is still to come. */
  async recordAhead(target: Target, assessment: Assessment, basis: Basis): Promise<void> {
    const { store, recorder } = this.#deps;
    const { report } = assessment;
    if (isGoneFromBoth(report, basis.stateSet)) return;
    const stored = (await store.services.get(serviceKey(target)))?.report;
    const known = new Set(stored && outagesIn(stored));
    const excused = new Set(stored && excusedIn(stored));
    const outages = outagesIn(report).filter((subject) => !excused.has(subject));
    const isNew = stored?.serving !== report.serving || outages.some((subject) => !known.has(subject));
    if (isNew) {
      const after = stored && outages.length > 0 ? await this.#statesSince(basis) : undefined;
      await recorder.record({ ...this.#scanResult(target, assessment, basis, after), isPreliminary: true });
    } else if (outages.length > 0) await store.services.confirmOutage(serviceKey(target), basis.readAt);
  }

  /** Shows an apply that began after the states were read. A scan's outages share one read, and do not wait long for it. */
  #statesSince(basis: Basis): Promise<StateSet | undefined> {
    const read = async (): Promise<StateSet | undefined> => {
      const loading = this.#deps.stateTracker.load();
      return (await settlesWithin(LOCK_WAIT_MS, loading)) ? loading : undefined;
    };
    const reading = this.#laterStates.get(basis) ?? read();
    this.#laterStates.set(basis, reading);
    return reading;
  }

  #scanResult(target: Target, assessment: Assessment, { stateSet, ...basis }: Basis, after = stateSet): ScanResult {
    const states = statesOf(target, stateSet);
    return {
      inCode: inCodeOf(this.#deps, stateSet),
      isCodeAwaited: target.isCodeAwaited,
      ...assessment,
      ...basis,
      provider: target.connection.provider,
      resources: target.resources,
      longestGapMs: target.connection.scanStatus.staleAfterMs,
      lock: this.#locks.between(states, statesOf(target, after), this.#deps.clock.now()),
      stateWrittenAt: Math.max(...states.map(({ modifiedAt = Number.POSITIVE_INFINITY }) => modifiedAt)),
    };
  }

  /** On a service's first scan everything is new, and the states are not read again for each. */
  async #hasNewProblem(report: ServiceReport): Promise<boolean> {
    const subjectsIn = (one: ServiceReport): string[] => [
      ...outagesIn(one),
      ...one.resources.flatMap(({ key, differences, aheadOfState }) =>
        [...differences, ...aheadOfState].map((difference) => subjectOf(key, difference)),
      ),
    ];
    const subjects = subjectsIn(report);
    const previous = subjects.length > 0 ? await this.#deps.store.services.get(serviceKey(report)) : undefined;
    const known = new Set(previous && [...subjectsIn(previous.report), ...excusedIn(previous.report)]);
    return previous !== undefined && subjects.some((subject) => !known.has(subject));
  }
}

/** A read knows no history, so it goes on raising the hostnames that the last result has excused. */
function excusedIn(stored: ServiceReport): string[] {
  return stored.hostnameCheck?.excused.map((name) => hostnameSubject(stored, name)) ?? [];
}

export function statesOf({ resources }: Target, { states }: StateSet): State[] {
  const names = new Set(resources.map(({ stateName }) => stateName));
  return states.filter(({ name }) => names.has(name));
}

/** As after `terraform destroy`, which is nothing to be paged for. */
function isGoneFromBoth({ resources, serving }: ServiceReport, { states }: StateSet): boolean {
  const isGone = (name: string): boolean =>
    states.some((state) => state.name === name && (state.condition === 'vanished' || state.condition === 'emptied'));
  const compared = resources.filter((resource) => !isRivalClaim(resource));
  // What outlives a deleted service, such as an edge hostname, cannot be compared without its state.
  const isDeleted = serving === 'no' && compared[0]?.status === 'missing';
  return compared.every(({ status, stateName }) => (isDeleted || status === 'missing') && isGone(stateName));
}
