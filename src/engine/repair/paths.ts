// Tells a path at which nothing differs from one that was mistyped.

import type { Field, FieldTable } from '../../core/value/fields.ts';
import { matchesGlob } from '../../core/value/glob.ts';
import type { Resource } from '../../core/value/resource.ts';
import { keysAt, type Path, type Value, valueAt } from '../../core/value/value.ts';
import type { Provider } from '../../providers/provider.ts';

/** The patterns that match no field of the service's resources in state. */
export function unmatchedPaths(patterns: readonly Path[], resources: readonly Resource[], provider: Provider): Path[] {
  return patterns.filter(
    (pattern) => !resources.some((one) => isInTable(pattern, provider.tableOf?.(one) ?? {}, one.fields)),
  );
}

/** A field counts although state leaves it out, but an element's name must be one that state has. */
function isInTable([glob, ...rest]: Path, table: FieldTable, value: Value | undefined): boolean {
  if (glob === undefined) return true;
  return Object.entries(table).some(
    ([name, field]) => matchesGlob(glob, name) && isInField(rest, field, valueAt(value, name)),
  );
}

function isInField(pattern: Path, field: Field, value: Value | undefined): boolean {
  const [glob, ...rest] = pattern;
  if (glob === undefined) return true;
  if (field.type === 'block') return isInTable(pattern, field.fields, value);
  if (field.type !== 'collection') {
    const isAnyKey = (field.type === 'map' || field.type === 'set') && glob === '*' && rest.length === 0;
    return isAnyKey || isInValue(pattern, value);
  }
  if (glob === '*' && isInTable(rest, field.fields, undefined)) return true;
  return keysAt(value).some((key) => matchesGlob(glob, key) && isInTable(rest, field.fields, valueAt(value, key)));
}

function isInValue([glob, ...rest]: Path, value: Value | undefined): boolean {
  return (
    glob === undefined || keysAt(value).some((key) => matchesGlob(glob, key) && isInValue(rest, valueAt(value, key)))
  );
}
