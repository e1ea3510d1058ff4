// Lays a plan over what earlier ones said. It replaces only what it looked at, and only what is older than itself.

import type { Difference } from '../diff/difference.ts';
import { PathIndex } from '../value/path-index.ts';
import type { Pending, PlanRecord, PlanSightings, Refresh, ReportedResource, Sighting } from './reported.ts';

export interface Arrival extends Pick<PlanRecord, 'digest' | 'at'> {
  /** Its sender, or the configuration, says that it was made with a refresh. */
  isRefreshed: boolean;
}

export function withPlan(record: PlanRecord | undefined, plan: PlanSightings, arrival: Arrival): PlanRecord {
  const { digest, at } = arrival;
  const isNewest = at >= (record?.at ?? at);
  const isRefreshed = plan.showsRefresh || arrival.isRefreshed;
  const earlier = new Map(record?.resources.map((resource) => [resource.address, resource]));
  const seen = plan.sightings.flatMap((sighting) => {
    const { address, movedFrom = address } = sighting;
    const name = earlier.has(address) ? address : movedFrom;
    const before = earlier.get(name);
    // What a newer plan no longer has is not brought back.
    if (!isNewest && (!before || name !== address)) return [];
    earlier.delete(name);
    return [merged(before, isRefreshed ? sighting : { ...sighting, refresh: undefined }, at)];
  });
  // A refresh drops from state what was deleted by hand, so only the code can say that it is meant to be gone.
  const hasLeft = (resource: ReportedResource): boolean =>
    isNewest && plan.listsState && (plan.isWhole || !hasProblem(resource));
  const resources = [...seen, ...[...earlier.values()].filter((resource) => !hasLeft(resource))];
  resources.sort((a, b) => (a.address < b.address ? -1 : 1));
  return { tool: plan.tool, digest, at: Math.max(at, record?.at ?? at), resources };
}

export function hasProblem({ refresh, pending }: ReportedResource): boolean {
  return Boolean(refresh?.isMissing || refresh?.drift.length || pending?.differences.length);
}

function merged(before: ReportedResource | undefined, sighting: Sighting, at: number): ReportedResource {
  const { address, type, isOfCdn, secretPaths, refresh, pending } = sighting;
  const isNewer = (known: { at: number } | undefined): boolean => at >= (known?.at ?? at);
  return {
    ...{ address, type, isOfCdn, secretPaths },
    refresh:
      refresh && isNewer(before?.refresh)
        ? withOpenDrift({ ...refresh, at }, pending, before?.refresh)
        : before?.refresh,
    pending: pending && isNewer(before?.pending) ? { ...pending, at } : before?.pending,
  };
}

/** Drift ends when live goes back or the code takes it on, and not when a refresh copies it into state. */
function withOpenDrift(now: Refresh, pending: Omit<Pending, 'at'> | undefined, before: Refresh | undefined): Refresh {
  if (before?.isMissing && pending?.isCreation) return { ...now, isMissing: true };
  if (!before?.drift.length || now.isMissing) return now;
  const open = new PathIndex(before.drift);
  const isOpen = ({ path }: Difference): boolean => open.overlapping(path).length > 0;
  const [found, computed] = [
    [...now.drift, ...now.computed.filter(isOpen)],
    now.computed.filter((one) => !isOpen(one)),
  ];
  const [listed, asked] = [new PathIndex(found), new PathIndex(pending?.differences ?? [])];
  const isLiveAsBefore = now.live === before.live;
  const hidden = before.drift.filter(
    ({ path }) =>
      listed.overlapping(path).length === 0 && (pending ? asked.overlapping(path).length > 0 : isLiveAsBefore),
  );
  const drift = [...found, ...(isLiveAsBefore ? hidden : [])];
  return { ...now, drift, computed, isAdopted: (isLiveAsBefore && drift.length === 0) || undefined };
}
