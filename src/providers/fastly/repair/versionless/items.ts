import { withAhead } from '../../../../core/diff/ahead.ts';
import type { Difference } from '../../../../core/diff/difference.ts';
import { type ResourceReport, restorableIn, type ServiceReport, subjectOf } from '../../../../core/diff/report.ts';
import type { Change } from '../../../../core/repair/change.ts';
import { isUnder } from '../../../../core/value/glob.ts';
import type { Resource } from '../../../../core/value/resource.ts';
import { group, isGroup, valueAt } from '../../../../core/value/value.ts';
import { consequencesOf, targetOf } from '../../../kit/write/versionless/target.ts';
import type { ManagedService } from '../../../provider.ts';
import type { Service } from '../../api/schemas.ts';
import { platformOf } from '../../kinds/index.ts';
import type { Item } from '../item.ts';
import { GONE, whyChangeIsBlocked, whyResourceIsBlocked } from './hindrances.ts';
import { isVersionless, placeOf } from './places.ts';
import { TARGETS } from './targets/index.ts';
import { PRODUCTS } from './targets/product.ts';

interface Seen {
  service: ManagedService;
  report: ServiceReport;
  live?: Service;
}

/** Every difference that no version holds, absorbed ones included, and every versionless resource that is gone. */
export function versionlessItems(seen: Seen): Item[] {
  const resources = new Map(seen.service.resources.map((resource) => [resource.key, resource]));
  return seen.report.resources.flatMap((report) => {
    const resource = resources.get(report.key);
    return resource ? [...goneItems(resource, report), ...differenceItems(resource, report, seen)] : [];
  });
}

function goneItems(resource: Resource, { key, findings }: ResourceReport): Item[] {
  return findings
    .filter(({ rule }) => rule === 'resource-missing' && !platformOf(resource))
    .map((finding) => ({
      subject: subjectOf(key, finding),
      change: { resource: key, path: [] },
      blockedReason: GONE,
      isRemoval: false,
      isAbsorbed: false,
    }));
}

function differenceItems(resource: Resource, report: ResourceReport, seen: Seen): Item[] {
  const absorbed = new Set(report.absorbed);
  const differences = restorableIn(report).filter(({ path }) => isVersionless(resource, path));
  if (differences.length === 0) return [];
  const shared = whyResourceIsBlocked(resource, report, seen);
  return differences.map((difference) => {
    const change = changeFor({ ...difference, state: withAhead(difference.state, difference.path, report) }, resource);
    return {
      subject: subjectOf(report.key, difference),
      change,
      blockedReason: shared ?? whyChangeIsBlocked(change, resource),
      ...consequencesOf(targetOf(TARGETS, placeOf(seen.service, resource, change.path)), change, resource),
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
