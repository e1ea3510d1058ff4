import { reportOn, type ServiceReport, serviceKey, unknownService } from '../../core/report.ts';
import type { Inventory } from '../../providers/provider.ts';

const LEFT_STATE = 'service-left-state';

/** The report on a service that its state no longer holds. Undefined when there is nothing left to watch. */
export function departureReport(last: ServiceReport, { inventory, fault }: Inventory): ServiceReport | undefined {
  const [resource] = last.resources;
  if (!resource || last.serving === 'not-applicable' || resource.accepted.some(({ rule }) => rule === LEFT_STATE))
    return undefined;

  const live = inventory.find((item) => serviceKey(item) === serviceKey(last));
  if (!live && fault) return { ...last, ...unknownService(last, last.resources, fault) };
  if (live?.serving !== 'yes' && live?.serving !== 'unknown') return undefined;

  const serves = live.serving === 'yes' ? 'still serves' : 'may still serve';
  const finding = {
    rule: LEFT_STATE,
    severity: 'medium' as const,
    path: [],
    title: `Left its state, and ${serves}`,
    message: `${resource.stateName} no longer holds this service, but it ${serves}, so nothing checks its configuration. Import it again, or accept this if it is managed elsewhere now.`,
    acceptable: true,
  };
  const resources = [reportOn(resource, { status: 'not-compared', reason: 'No state holds it.', findings: [finding] })];
  return { ...last, serving: live.serving, versions: {}, notes: [], offers: [], resources };
}
