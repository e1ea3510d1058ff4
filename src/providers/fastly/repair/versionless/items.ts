import { withAhead } from '../../../../core/diff/ahead.ts';
import type { Difference } from '../../../../core/diff/difference.ts';
import { type ResourceReport, restorableIn, type ServiceReport, subjectOf } from '../../../../core/diff/report.ts';
import type { Change } from '../../../../core/repair/change.ts';
import { isUnder } from '../../../../core/value/glob.ts';
import type { Resource } from '../../../../core/value/resource.ts';
import { group, isGroup, valueAt } from '../../../../core/value/value.ts';
import { consequencesOf, targetOf } from '../../../kit/write/versionless/target.ts';
import type { ManagedService } from '../../../provider.ts';
import type { Item } from '../item.ts';
import { whyChangeIsBlocked, whyResourceIsBlocked } from './blocked-reasons.ts';
import { isVersionless, placeOf } from './places.ts';
import { TARGETS } from './targets/index.ts';
import { PRODUCTS } from './targets/product.ts';

/** Every difference that no version holds, absorbed ones included. */
export function versionlessItems(service: ManagedService, report: ServiceReport): Item[] {
  const resources = new Map(service.resources.map((resource) => [resource.key, resource]));
  return report.resources.flatMap((own) => {
    const resource = resources.get(own.key);
    return resource ? itemsOf(resource, own, { service, report }) : [];
  });
}

function itemsOf(
  resource: Resource,
  report: ResourceReport,
  whole: { service: ManagedService; report: ServiceReport },
): Item[] {
  const absorbed = new Set(report.absorbed);
  const differences = restorableIn(report).filter(({ path }) => isVersionless(resource, path));
  if (differences.length === 0) return [];
  const shared = whyResourceIsBlocked(resource, report, whole);
  return differences.map((difference) => {
    const change = changeFor({ ...difference, state: withAhead(difference.state, difference.path, report) }, resource);
    const consequences = consequencesOf(
      targetOf(TARGETS, placeOf(whole.service, resource, change.path)),
      change,
      resource,
    );
    return {
      ...consequences,
      subject: subjectOf(report.key, difference),
      change,
      blockedReason: shared ?? whyChangeIsBlocked(change, resource),
      needsChoosing: consequences.isRemoval,
      isAbsorbed: absorbed.has(difference),
    };
  });
}

/** A product is switched on together with the settings that state has for it. */
function changeFor({ path, state, live }: Difference, { key, fields, ignores }: Resource): Change {
  if (path[0] !== PRODUCTS || path[2] !== 'enabled' || state === undefined || live === undefined)
    return { resource: key, path, from: live, to: state };
  const product = path.slice(0, 2);
  const declared = valueAt(fields, ...product);
  const settings = Object.entries(state === true && isGroup(declared) ? declared.entries : {}).filter(
    ([name, value]) => value !== '' && !ignores.some((ignore) => isUnder([...product, name], ignore.path)),
  );
  return {
    resource: key,
    path: product,
    from: group([['enabled', live]]),
    to: group([...settings, ['enabled', state]]),
  };
}
