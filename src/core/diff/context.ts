import type { FieldTable } from '../value/fields.ts';
import { own } from '../value/json.ts';
import { type Group, group, isGroup, isSameValue, type Path, type Value, valueAt } from '../value/value.ts';
import type { Difference } from './difference.ts';
import type { ResourceReport } from './report.ts';

// Every report is stored, and context only helps to recognise an element.
const MOST_ELEMENTS = 200;
const LONGEST_VALUE = 300;

/** For each element with a changed field, its short fields that are set, and the same on both sides. */
export function contextOf(
  table: FieldTable,
  state: Group,
  live: Group,
  differences: readonly Difference[],
): ResourceReport['context'] {
  const owners = differences
    .filter(({ kind }) => kind === 'changed')
    .map(({ path }) => path.slice(0, -1))
    .filter((path) => holdsFields(table, path));
  const distinct = [...new Map(owners.map((path) => [JSON.stringify(path), path])).values()];
  const context = distinct.slice(0, MOST_ELEMENTS).flatMap((path) => {
    const [before, after] = [valueAt(state, ...path), valueAt(live, ...path)];
    const same = Object.entries(isGroup(before) ? before.entries : {}).filter(
      ([name, value]) => isShort(value) && isSameValue(value, valueAt(after, name)),
    );
    return same.length > 0 ? { path, fields: group(same) } : [];
  });
  return context.length > 0 ? context : undefined;
}

/** A map's other items are no context for one of them. */
function holdsFields(table: FieldTable, [name, ...rest]: Path): boolean {
  if (name === undefined) return true;
  const field = own(table, name);
  if (field?.type === 'block') return holdsFields(field.fields, rest);
  if (field?.type === 'collection') return rest.length > 0 && holdsFields(field.fields, rest.slice(1));
  return field?.type === 'tree';
}

function isShort(value: Value): boolean {
  return value !== '' && !isGroup(value) && JSON.stringify(value).length <= LONGEST_VALUE;
}
