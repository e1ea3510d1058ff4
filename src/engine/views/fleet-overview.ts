import type { FleetOverview, FleetSummary, Obstacle } from '../../api/fleet.ts';
import type { Fault, FleetRow, FleetView } from '../../api/views.ts';
import { groupBy } from '../../core/collections.ts';
import { isReported } from '../../core/reported/reported.ts';

/** What is true of the whole fleet, without its rows. */
export function overviewOf({ services, unmanaged, ...fleet }: FleetView): FleetOverview {
  const isUnconnected = (row: FleetRow): boolean =>
    fleet.unconnected.some(({ name, provider }) => row.provider === provider && row.connection === name);
  return {
    ...fleet,
    summary: { ...summaryOf(services), unmanaged: unmanaged.length },
    obstacles: obstaclesOf(
      fleet.faults,
      services.filter(({ isShownElsewhere }) => !isShownElsewhere),
    ),
    isFirstRun: services.length > 0 && services.every(isUnconnected),
  };
}

function summaryOf(rows: readonly FleetRow[]): Omit<FleetSummary, 'unmanaged'> {
  const summary: Omit<FleetSummary, 'unmanaged'> = {
    services: 0,
    byHealth: { down: 0, drifted: 0, flagged: 0, unknown: 0, 'in-sync': 0 },
    plans: {},
    ...{ partlyRead: 0, standby: 0, held: 0, ignored: 0, notCompared: 0 },
  };
  for (const row of rows) {
    summary.held += row.heldCount;
    summary.ignored += row.ignoredCount;
    summary.notCompared += row.notComparedCount;
    if (row.isShownElsewhere) continue;
    summary.services++;
    summary.byHealth[row.verdicts.health]++;
    if (isReported(row)) summary.plans[row.verdicts.health] = (summary.plans[row.verdicts.health] ?? 0) + 1;
    if (!isReported(row) && (row.verdicts.serving === 'unknown' || row.unknownReason !== undefined))
      summary.partlyRead++;
    if (row.isStandby) summary.standby++;
    if (row.isStale && !isReported(row)) {
      const { services = 0, oldestCheck = row.checkedAt } = summary.stale ?? {};
      summary.stale = { services: services + 1, oldestCheck: Math.min(oldestCheck, row.checkedAt) };
    }
  }
  return summary;
}

/** Each is stated once, however many services it affects. */
function obstaclesOf(faults: readonly Fault[], rows: readonly FleetRow[]): Obstacle[] {
  const given = rows.flatMap(({ unknownReason }) => unknownReason ?? []);
  const reasons = [...groupBy(given, (reason) => reason)].map(([message, { length }]) => ({
    message,
    services: length,
  }));
  const explains = (fault: Fault, { message }: Obstacle): boolean => message.includes(fault.message);
  return [
    ...faults.map((fault) => ({
      ...fault,
      services: reasons.reduce((sum, reason) => sum + (explains(fault, reason) ? reason.services : 0), 0),
    })),
    ...reasons.filter((reason) => reason.services > 1 && !faults.some((fault) => explains(fault, reason))),
  ];
}
