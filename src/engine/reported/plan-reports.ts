import PQueue from 'p-queue';
import { serviceKey } from '../../core/diff/keys.ts';
import { isReported, type PlanRecord, REPORTED } from '../../core/reported/reported.ts';
import { count, utcMinute } from '../../core/text/words.ts';
import type { Code } from '../../hcl/trace/code.ts';
import type { Deps } from '../runtime/deps.ts';
import { believedStates } from '../states/state-set.ts';
import { type ArrivedPlan, asConfigured, planReport, recordWith, staleAfterMs, standInsFor } from './plan-report.ts';

type PlanReportsDeps = Deps<
  | 'store'
  | 'stateTracker'
  | 'recorder'
  | 'policy'
  | 'mask'
  | 'clock'
  | 'updates'
  | 'signal'
  | 'codeStore'
  | 'codeIgnores'
>;

/** Keeps what plans say of the types that no scan reads, and records it as a scan's result is recorded. */
export class PlanReports {
  readonly #deps: PlanReportsDeps;
  readonly #turns = new PQueue({ concurrency: 1 });
  /** By name: the plan that was last taken, the code that it was set beside, and until when its report holds. */
  readonly #recorded = new Map<string, { digest?: string; code?: Code; until: number }>();
  #hasRecalled = false;
  #scans = 0;

  constructor(deps: PlanReportsDeps) {
    this.#deps = deps;
  }

  /** For a plan that was pushed. Answers with warnings for its sender. */
  take(arrived: ArrivedPlan): Promise<string[]> {
    return this.#turns.add(async () => {
      const before = await this.#deps.store.cursors.plan(arrived.name);
      return this.#warningsOn(arrived, before, await this.#take(arrived, before));
    });
  }

  /** Takes the plans that sources list, notes what has grown old, and lets go of those that have been removed. */
  follow(): Promise<void> {
    return this.#turns.add(async () => {
      const { store, stateTracker, codeStore, clock, signal } = this.#deps;
      const stateSet = stateTracker.latest;
      if (!stateSet || signal.aborted) return;
      if (!this.#hasRecalled) await this.#recall();
      for (const { name, modifiedAt, content } of believedStates(stateSet)) {
        const { reported: plan, digest } = content;
        if (!plan || this.#recorded.get(name)?.digest === digest) continue;
        const before = await store.cursors.plan(name);
        if (before?.digest !== digest) await this.#take({ name, plan, digest, modifiedAt }, before);
      }
      const names = new Set(stateSet.states.map(({ name }) => name));
      for (const [name, { code, until }] of [...this.#recorded]) {
        if (!names.has(name)) await this.#drop(name);
        else if (clock.now() > until || codeStore.of(name)?.code !== code)
          await this.#record(name, await store.cursors.plan(name));
      }
    });
  }

  /** Those from before this start are recorded again, since the configuration may have changed. */
  async #recall(): Promise<void> {
    for (const { report } of await this.#deps.store.services.all())
      if (isReported(report) && !this.#recorded.has(report.id)) this.#recorded.set(report.id, { until: 0 });
    this.#hasRecalled = true;
  }

  async #take(arrived: ArrivedPlan, before: PlanRecord | undefined): Promise<PlanRecord> {
    const { policy, clock } = this.#deps;
    const record = recordWith(before, arrived, policy, clock.now());
    await this.#record(arrived.name, record);
    return record;
  }

  async #record(name: string, given: PlanRecord | undefined): Promise<void> {
    const { store, recorder, codeStore, codeIgnores, policy, mask, clock } = this.#deps;
    const code = codeStore.of(name)?.code;
    // With a damaged record, its last report stands until it is too old or another plan arrives.
    if (!given) return void this.#recorded.set(name, { code, until: Number.POSITIVE_INFINITY });
    const [record, now] = [asConfigured(given, policy, mask), clock.now()];
    const resources = await codeIgnores.inPlan(name, standInsFor(name, record));
    const isCodeAwaited = codeIgnores.isAwaited(name);
    const dated = planReport(name, record, resources, policy, now);
    const longestGapMs = staleAfterMs(policy);
    if (dated) {
      await store.cursors.savePlan(name, record);
      await recorder.record({
        ...dated,
        resources,
        isCodeAwaited,
        lock: 'free',
        scan: ++this.#scans,
        readAt: dated.at,
        longestGapMs,
      });
    } else await this.#drop(name);
    const until = (dated?.at ?? 0) + longestGapMs;
    this.#recorded.set(name, { digest: record.digest, code, until: until < now ? Number.POSITIVE_INFINITY : until });
  }

  async #drop(name: string): Promise<void> {
    const { store, recorder, updates } = this.#deps;
    const key = serviceKey({ provider: REPORTED, id: name });
    this.#recorded.delete(name);
    await store.cursors.dropPlan(name);
    if (!(await store.services.get(key))) return;
    await recorder.retire(key);
    updates.announce({ type: 'scan' });
  }

  #warningsOn({ plan, isRefreshed }: ArrivedPlan, before: PlanRecord | undefined, after: PlanRecord): string[] {
    if (plan.sightings.length === 0) return [];
    const these = `${count(plan.sightings.length, 'resource')} that Driftline does not read`;
    if (before && plan.madeAt !== undefined && plan.madeAt < before.at)
      return [`A plan of ${utcMinute(after.at)} is here already, and its word on the ${these} stands.`];
    if (plan.showsRefresh || isRefreshed || this.#deps.policy.plans?.areRefreshed) return [];
    return [
      `The plan does not show whether it was made with a refresh, so it cannot vouch for the ${these}. If it was, send it with \`driftline push --refreshed\` or \`?refreshed=true\`.`,
    ];
  }
}
