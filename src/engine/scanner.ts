import type { Fault, ScanView } from '../api/views.ts';
import { type Clock, SECOND } from '../core/clock.ts';
import type { Mask } from '../core/mask.ts';
import type { RepairPlan } from '../core/repair.ts';
import { type ServiceRef, type ServiceReport, serviceKey, type Unmanaged } from '../core/report.ts';
import type { StateLock } from '../core/resource.ts';
import type { Priority } from '../gateway/budget.ts';
import type { Assessment } from '../providers/provider.ts';
import type { Store } from '../store/store.ts';
import type { Catalog, Estate, State } from './catalog.ts';
import type { Connection } from './connections.ts';
import { departureReport } from './departure.ts';
import type { Recorder } from './recorder.ts';
import { drawUpRoster, type Roster } from './roster.ts';
import { assessOne, survey, unmanagedIn } from './survey.ts';
import type { Target } from './targets.ts';

interface Parts {
  catalog: Catalog;
  connections: readonly Connection[];
  store: Store;
  recorder: Recorder;
  clock: Clock;
  mask: Mask;
  intervalMs: number;
}

/** What the latest fleet scan saw besides the services. */
export interface Coverage {
  estate?: Estate;
  faults: Fault[];
  unmanaged: Unmanaged[];
}

/** One service, read just now, and the states that describe it. */
export interface FreshService extends Omit<Assessment, 'plan'> {
  plans: RepairPlan[];
  states: State[];
}

export class Scanner {
  coverage: Coverage = { faults: [], unmanaged: [] };
  readonly #parts: Parts;
  /** Scans under way, by service key, or the empty key for the fleet. */
  readonly #underWay = new Map<string, Promise<unknown>>();
  #started = 0;
  #progress?: { done: number; total: number; startedAt: number };
  #last?: { finishedAt: number; durationMs: number };

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  get view(): ScanView {
    const progress = this.#progress && { done: this.#progress.done, total: this.#progress.total };
    return {
      progress,
      finishedAt: this.#last?.finishedAt,
      intervalMs: this.#parts.intervalMs + (this.#last?.durationMs ?? 0),
    };
  }

  /** A result older than this is no longer trusted: three missed scans. */
  get staleAfterMs(): number {
    const firstScanSoFar = this.#last || !this.#progress ? 0 : this.#parts.clock.now() - this.#progress.startedAt;
    return Math.max(90 * SECOND, 3 * this.view.intervalMs) + firstScanSoFar;
  }

  /** Requests that arrive while the fleet is being scanned share that scan. */
  scanFleet(priority: Priority): Promise<unknown> {
    return this.#shared('', () => this.#scanFleet(priority));
  }

  refreshService(service: ServiceRef): Promise<unknown> {
    return this.#shared(
      serviceKey(service),
      async () => (await this.readService(service, 'refresh')) ?? this.scanFleet('refresh'),
    );
  }

  /** Never shared, since a repair needs a read that began after it asked. Undefined when no state holds the service. */
  async readService(service: ServiceRef, priority: Priority): Promise<FreshService | undefined> {
    const scan = ++this.#started;
    const roster = await this.#roster();
    const target = roster.targets.get(serviceKey(service));
    if (!target) return undefined;
    const assessment = await assessOne(target, priority);
    const report = await this.#record(scan, assessment, target, roster.estate);
    return {
      report,
      facts: assessment.facts,
      plans: assessment.plan?.(report) ?? [],
      states: statesOf(target, roster.estate),
    };
  }

  #shared(key: string, scan: () => Promise<unknown>): Promise<unknown> {
    const shared = this.#underWay.get(key) ?? scan().finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, shared);
    return shared;
  }

  async #scanFleet(priority: Priority): Promise<void> {
    const { clock, recorder } = this.#parts;
    const scan = ++this.#started;
    const progress = { done: 0, total: 0, startedAt: clock.now() };
    this.#progress = progress;
    try {
      const { estate, targets, departed, dismissed, vanished, faults } = await this.#roster();
      progress.total = targets.size;
      const providers = new Set([...targets.values(), ...departed].map(({ provider }) => provider));
      const result = await survey({
        connections: this.#parts.connections.filter(({ provider }) => providers.has(provider.name)),
        targets: [...targets.values()],
        priority,
        onAssessed: async (target, assessment) => {
          const isGoneFromBoth = assessment.report.resources.every(
            ({ status, stateName }) => status === 'missing' && vanished.has(stateName),
          );
          await (isGoneFromBoth ? recorder.retire(serviceKey(target)) : this.#record(scan, assessment, target, estate));
          progress.done++;
        },
      });

      const watched = new Set(targets.keys());
      for (const last of dismissed) await recorder.retire(serviceKey(last));
      for (const last of departed) {
        const report = departureReport(last, result);
        if (report) watched.add(serviceKey(await this.#record(scan, { report }, undefined, estate)));
        else await recorder.retire(serviceKey(last));
      }
      this.coverage = {
        estate,
        faults: [...faults, ...result.faults.values()],
        unmanaged: unmanagedIn(result, watched),
      };
      this.#last = { finishedAt: clock.now(), durationMs: clock.now() - progress.startedAt };
    } finally {
      this.#progress = undefined;
    }
  }

  /** States are read before the CDN, so that live is never the older of the two. */
  async #roster(): Promise<Roster> {
    const { catalog, connections, store, mask } = this.#parts;
    return drawUpRoster(await catalog.load(), connections, store, mask);
  }

  async #record(
    scan: number,
    assessment: Assessment,
    target: Target | undefined,
    estate: Estate,
  ): Promise<ServiceReport> {
    const hasDifferences = assessment.report.resources.some(({ differences }) => differences.length > 0);
    const lock = target && hasDifferences ? await this.#lockDuringRead(target, estate) : 'free';
    const sighting = { ...assessment, resources: target?.resources ?? [], lock, scan, longestGapMs: this.staleAfterMs };
    return this.#parts.recorder.record(sighting);
  }

  /** An apply can begin, or even end, between reading a state and reading the CDN. */
  async #lockDuringRead(target: Target, estate: Estate): Promise<StateLock['status']> {
    const before = statesOf(target, estate);
    const after = statesOf(target, await this.#parts.catalog.load());
    const statuses = [...before, ...after].map(({ lock }) => lock.status);
    if (statuses.includes('held')) return 'held';
    const hasMoved = after.some(({ revision }) => !before.some((state) => state.revision === revision));
    return hasMoved || statuses.includes('unknown') ? 'unknown' : 'free';
  }
}

function statesOf({ resources }: Target, { states }: Estate): State[] {
  return states.filter(({ name }) => resources.some(({ stateName }) => stateName === name));
}
