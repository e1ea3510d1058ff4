// Why a versionless difference cannot be restored, and what to do instead.

import { formatPath } from '../../../../core/diff/difference.ts';
import type { ResourceReport, ServiceReport } from '../../../../core/diff/report.ts';
import type { Change } from '../../../../core/repair/change.ts';
import type { Resource } from '../../../../core/value/resource.ts';
import { isGroup, isWithin, keysAt, valueAt } from '../../../../core/value/value.ts';
import { isInState } from '../../../kit/write/versionless/target.ts';
import type { ManagedService } from '../../../provider.ts';
import { isUnmanaged } from '../../compare/versionless.ts';
import { platformOf } from '../../kinds/index.ts';
import { declarationOf } from './places.ts';
import { isOn, isSwitch, PRODUCTS } from './targets/product.ts';

export const GONE = 'Fastly no longer has it, and a new one would have an id that state does not know. Run an apply.';

/** What stands in the way of every change to a resource. */
export function whyResourceIsBlocked(
  resource: Resource,
  { status, reason }: ResourceReport,
  { service, report }: { service: ManagedService; report: ServiceReport },
): string | undefined {
  if (status === 'missing') return GONE;
  if (platformOf(resource)) return undefined;
  if (status === 'unknown' || status === 'not-compared')
    return `${reason} Driftline does not write what it cannot read back. Restore it with an apply.`;
  if (isUnmanaged(resource)) return 'State no longer manages it. Change it where it is managed now.';

  const declaration = declarationOf(service, resource);
  const main = report.resources.find(({ key }) => key === service.resources.find(platformOf)?.key);
  const isDropped = main?.differences.some(
    ({ kind, path }) => kind === 'removed' && declaration && path.length === 2 && isWithin(path, declaration),
  );
  return declaration && isDropped
    ? `The service no longer has ${formatPath(declaration)}, so nothing would read it. Run an apply, which creates and fills it.`
    : undefined;
}

export function whyChangeIsBlocked(change: Change, resource: Resource): string | undefined {
  const { path, to } = change;
  const [field, key = ''] = path;
  if (!isInState(to, path, resource))
    return 'The earlier value is a secret that state no longer holds. Restore it with an apply.';
  if (field === 'fqdn') return "Fastly cannot change a domain's name. Run an apply, which replaces the domain.";
  if (field === 'name' && to === '') return 'State has no name for the service. Set one in the code and apply it.';
  if (field === 'entry' && key.includes('#'))
    return "The ACL has this address more than once. Delete the extra entry in Fastly's console or in the code.";
  if (field === PRODUCTS) return whyProductIsBlocked(change, resource);
  return undefined;
}

function whyProductIsBlocked(change: Change, { fields }: Resource): string | undefined {
  const { path, to } = change;
  const product = path[1];
  if (product === undefined || to === undefined) return 'State does not say what it should be. Run an apply.';
  if (!isSwitch(change)) return undefined;
  if (typeof (valueAt(to, 'enabled') ?? to) !== 'boolean')
    return "Whether it should be on is masked as a secret. Switch it in Fastly's console, or run an apply.";
  if (product === 'image_optimizer' && !isOn(to))
    return "On some accounts only Fastly's support can switch Image Optimizer on again. Switch it off in Fastly's console, or record it in the code.";
  const lacksSettings =
    isGroup(to) && (!isOn(valueAt(fields, ...path)) || (product === 'ngwaf' && !keysAt(to).includes('workspace_id')));
  return isOn(to) && lacksSettings
    ? "State does not have the settings to switch it on with. Run an apply, or switch it on in Fastly's console."
    : undefined;
}
