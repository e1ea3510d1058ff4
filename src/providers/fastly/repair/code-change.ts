import { siteOf } from '../../../core/codegen/address.ts';
import { printHcl } from '../../../core/codegen/languages.ts';
import { Names } from '../../../core/codegen/text.ts';
import { aheadInside, withLive } from '../../../core/diff/ahead.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { narrowed } from '../../../core/episode/changes.ts';
import type { Change } from '../../../core/repair/change.ts';
import { type Group, group, isGroup, isSet, isWithin, type Path, valueAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';
import { keepLive } from '../codegen/index.ts';
import { FASTLY_KINDS } from '../kinds/table.ts';

/** What the code must say for state to follow one of a repair's changes. */
export function codeChangeFor(
  change: Change,
  all: readonly Change[],
  report: ResourceReport,
  { resources }: ManagedService,
): string {
  const resource = resources.find(({ key }) => key === report.key);
  if (!resource) throw new Error('A change must name one of its service’s resources');
  // A list is written whole, so it must also hold what this repair and earlier ones put there.
  const parent = change.path.slice(0, -1);
  const isBeside = (other: Change): boolean => other.resource === change.resource && isWithin(other.path, parent);
  const beside = isSet(valueAt(resource.fields, ...parent))
    ? [...aheadInside(report, parent), ...all.filter(isBeside).map(asDifference)]
    : [];
  const members = keepLive({
    resource,
    table: FASTLY_KINDS.tableOf(resource) ?? {},
    differences: narrowed(asDifference(change)),
    kept: withLive(around(change.path, resource.fields), [...beside, ...narrowed(asDifference(change))]),
    neighbours: resources,
    nameOf: (name) => name,
  }).flatMap((edit) => edit.members ?? []);
  const { type, name } = siteOf(resource);
  const { code, declarations } = printHcl(
    { type: FASTLY_KINDS.bridged(type)?.type ?? type, name },
    members,
    new Names(),
  );
  return declarations ? `${code}\n\n${declarations}` : code;
}

function asDifference({ path, from, to }: Change): Difference {
  const kind = from === undefined ? 'added' : to === undefined ? 'removed' : 'changed';
  return { path, kind, state: from, live: to, severity: 'info' };
}

/** Only the element that a path leads into, since a repair can change each of a thousand entries. */
function around([name = '', key]: Path, fields: Group): Group {
  if (key === undefined || !isGroup(valueAt(fields, name))) return fields;
  const element = valueAt(fields, name, key);
  return group([[name, group(element === undefined ? [] : [[key, element]])]]);
}
