import { serviceKey } from '../../core/diff/keys.ts';
import { reportOn, unknownService } from '../../core/diff/new-report.ts';
import type { ServiceReport, Serving } from '../../core/diff/report.ts';
import type { Inventory, ManagedService } from '../../providers/provider.ts';
import { standInFor } from './scan-targets.ts';

const LEFT_STATE = 'service-left-state';
const NO_STATE = 'No state holds it.';

/** Asks the CDN for one service by its id. */
export type DirectRead = (service: ManagedService) => Promise<ServiceReport>;

/** The report on a service that its state no longer holds. Undefined when there is nothing left to watch. */
export async function departureReport(
  last: ServiceReport,
  { inventory, fault }: Inventory,
  readDirectly: DirectRead | undefined,
): Promise<ServiceReport | undefined> {
  const [resource] = last.resources;
  if (!resource || last.serving === 'not-applicable' || resource.accepted.some(({ rule }) => rule === LEFT_STATE))
    return undefined;
  const listed = inventory.find((item) => serviceKey(item) === serviceKey(last));
  if (listed?.serving === 'yes' || listed?.serving === 'unknown') return stillServing(last, listed.serving);

  // A list may have failed, be incomplete or not cover it, so only a direct read shows that it is off or gone.
  const service = { id: last.id, resources: [standInFor(last.provider, resource, NO_STATE)], knownFindings: [] };
  const read = await readDirectly?.(service);
  if (read?.serving === 'yes') return stillServing(last, read.serving);
  if (read && read.serving !== 'unknown') return undefined;
  const reasons = [...(read?.unread ?? []), ...(read?.resources.map(({ reason }) => reason) ?? []), fault];
  return unconfirmed(
    last,
    reasons.find((one) => one && one !== NO_STATE),
  );
}

/** While the CDN has not said what has become of it. */
export function unconfirmed(last: ServiceReport, reason = NO_STATE): ServiceReport {
  return { ...last, ...unknownService(last, last.resources, reason) };
}

function stillServing(last: ServiceReport, serving: Serving): ServiceReport {
  const serves = serving === 'yes' ? 'still serves' : 'may still serve';
  const resources = last.resources.slice(0, 1).map((resource) => {
    const finding = {
      rule: LEFT_STATE,
      severity: 'medium' as const,
      path: [],
      title: `Left its state, and ${serves}`,
      message: `${resource.stateName} no longer holds this service, but it ${serves}, so nothing checks its configuration. Import it again, or accept this if it is managed elsewhere now.`,
      acceptable: true,
    };
    return reportOn(resource, { status: 'not-compared', reason: NO_STATE, findings: [finding] });
  });
  return { ...last, serving, versions: {}, notes: [], offers: [], resources };
}
