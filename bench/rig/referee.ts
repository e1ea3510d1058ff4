import { FAILED_APPLY, OUTAGE } from '../../mocks/large/knobs.ts';
import type { Edit } from '../../mocks/large/vandal.ts';
import type { FleetRow } from '../../src/api/views.ts';
import type { ServiceReport } from '../../src/core/diff/report.ts';
import { driftIn } from '../../src/core/diff/unapplied.ts';
import { SECOND } from '../../src/core/time/clock.ts';

const GRACE_MS = 2 * SECOND;

export type Fault = 'lateGreen' | 'falsePage' | 'missed' | 'invented';

/** What Driftline shows of one service at one moment, and what bears on how soon it can know. */
export interface Sight {
  row: Pick<FleetRow, 'verdicts' | 'isStale'>;
  report: ServiceReport;
  hasAlert: boolean;
  intervalMs: number;
  startedAt: number;
  /** When a call that tells whether it serves last hung. */
  blindAt: number;
}

/** The edits that stand, as values by what they changed. */
type Edits = ReadonlyMap<string, string>;

interface Truth {
  standing: Edits;
  /** What stood before the latest edit, until that has been shown. */
  before?: Edits;
  editedAt: number;
}

/** Holds what Driftline shows and sends against the record of what was done to the simulators. */
export class Referee {
  readonly counts = { edits: 0, spells: 0, outages: 0, blindOutages: 0, failedApplies: 0, pages: 0 };
  /** Each is described once, however long it lasts. */
  readonly faults: Record<Fault, Set<string>> = {
    lateGreen: new Set(),
    falsePage: new Set(),
    missed: new Set(),
    invented: new Set(),
  };
  readonly #truths = new Map<string, Truth>();
  readonly #excused = new Set<Truth>();

  note({ service, what, value }: Edit, now: number): void {
    const before = this.#truthOf(service).standing;
    const standing = new Map(before);
    if (value === undefined) standing.delete(what);
    else standing.set(what, value);
    this.#truths.set(service, { standing, before, editedAt: now });
    this.counts.edits++;
    if (before.has(what)) return;
    this.counts.spells++;
    if (what === OUTAGE) this.counts.outages++;
    if (what === FAILED_APPLY) this.counts.failedApplies++;
  }

  /** The services whose last edit has not been shown yet. Overwriting that edit would hide it from anyone. */
  unseen(): string[] {
    return [...this.#truths].flatMap(([service, { before }]) => (before ? [service] : []));
  }

  judgePage(service: string): void {
    const { standing, before } = this.#truthOf(service);
    this.counts.pages++;
    if (!standing.has(OUTAGE) && !before?.has(OUTAGE)) this.#blame('falsePage', service, 'it was paged for');
  }

  /** A read that failed may leave an edit out, and may not add one. */
  judge(sight: Sight, now: number): void {
    const { row, report, intervalMs, hasAlert } = sight;
    const truth = this.#truthOf(report.name);
    const { standing, editedAt } = truth;
    const staleAt = editedAt + Math.max(90 * SECOND, 3 * intervalMs);
    if (standing.has(OUTAGE)) this.#judgeOutage(sight, truth, staleAt, now);
    if (row.isStale) return;

    const shown = shownIn(report);
    const before = now > staleAt && !standing.has(OUTAGE) ? undefined : truth.before;
    const invented = shown.filter((one) => ![...standing, ...(before ?? [])].some((edit) => isEdit(one, edit)));
    for (const one of invented) this.#blame('invented', report.name, `it shows${one}`);
    if (report.resources.some(({ status }) => status === 'unknown')) return;

    const missed = [...standing].filter((edit) => !shown.some((one) => isEdit(one, edit)));
    for (const [what, value] of missed)
      if (!truth.before || now > staleAt || truth.before.get(what) === value)
        this.#blame('missed', report.name, `it lacks ${what}`);
    const isExact = missed.length === 0 && shown.every((one) => [...standing].some((edit) => isEdit(one, edit)));
    if (isExact && hasAlert === standing.has(OUTAGE)) truth.before = undefined;
  }

  /** Call it after a calm that was long enough for everything to show. */
  close(): void {
    for (const service of this.unseen()) this.#blame('missed', service, 'it never showed that, on the page and pager');
  }

  #judgeOutage({ row, report, ...sight }: Sight, truth: Truth, staleAt: number, now: number): void {
    const isGreen = row.verdicts.serving === 'yes' || row.verdicts.health === 'in-sync';
    const dueAt = Math.max(truth.editedAt + sight.intervalMs, sight.startedAt) + GRACE_MS;
    if (!isGreen || now < dueAt) return;
    const isExcused = truth.before && sight.blindAt >= truth.editedAt && now <= staleAt;
    if (isExcused) this.counts.blindOutages = this.#excused.add(truth).size;
    else this.#blame('lateGreen', report.name, 'it is still green');
  }

  #truthOf(service: string): Truth {
    return this.#truths.get(service) ?? { standing: new Map(), editedAt: 0 };
  }

  #blame(fault: Fault, service: string, what: string): void {
    const { editedAt } = this.#truthOf(service);
    this.faults[fault].add(`${service}${editedAt ? `, edited at ${new Date(editedAt).toISOString()}` : ''}: ${what}`);
  }
}

/** One outage can be several findings, and on Front Door a difference too. */
function shownIn({ resources }: ServiceReport): string[] {
  const findings = resources.flatMap((resource) => resource.findings).filter(({ severity }) => severity !== 'info');
  return [
    ...resources.flatMap(({ status, address }) => (status === 'missing' ? ` ${address} as missing` : [])),
    ...resources.flatMap(driftIn).map(({ path, live }) => ` ${path.join(' > ')}=${live}`),
    ...findings.map(({ rule, severity }) => {
      if (severity === 'critical') return ` ${rule} ${OUTAGE}=true`;
      return ` ${rule === 'apply-incomplete' ? FAILED_APPLY : rule}=true`;
    }),
  ].map((one) => (one === ' enabled=false' ? `${one} ${OUTAGE}=true` : one));
}

function isEdit(shown: string, [what, value]: [string, string]): boolean {
  return shown.endsWith(` ${what}=${value}`);
}
