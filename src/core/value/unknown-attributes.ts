// Finds the attributes that no field table knows, such as those that a newer provider adds.
import { groupBy } from '../collections.ts';
import type { NotCompared } from '../diff/difference.ts';
import type { CollectionField, Field, FieldTable } from './fields.ts';
import { canonicalJson, isObject, type JsonObject, own } from './json.ts';
import { EACH } from './not-live.ts';
import { Sealed, UntilApply } from './resource.ts';
import { isWithin, type Path } from './value.ts';

export const NO_FIELD = 'Driftline has no field for it.';

/** A raw value, which may be a secret. Its path has no key of an element. */
export interface RawAttribute {
  path: Path;
  value: unknown;
}

export interface RawResource {
  table: FieldTable;
  attributes: JsonObject;
  /** What its provider left out when it brought `attributes` into the table's shape. */
  leftOut?: readonly RawAttribute[];
}

type Visit = (path: Path, value: unknown, earlier: { value: unknown } | undefined) => void;

/** Those that are set, each once however many elements have it. */
export function unknownAttributes(resource: RawResource, isNotLive: (path: Path) => boolean): Path[] {
  const paths = (resource.leftOut ?? []).map(({ path }) => path);
  visitFields(resource.table, resource.attributes, undefined, [], (path, value) => {
    if (!isUnset(value)) paths.push(path);
  });
  return distinct(paths).filter((path) => !isNotLive(path));
}

/** Those that a plan sets, changes or clears. An element that goes as a whole is judged as a whole. */
export function changedUnknownAttributes(
  before: RawResource | undefined,
  after: RawResource,
  isNotLive: (path: Path) => boolean,
): Path[] {
  const paths: Path[] = [];
  const visit: Visit = (path, value, earlier) => {
    // Something new has every computed attribute still unknown.
    if (earlier ? isChanged(earlier.value, value) : !isUnset(value) && (before || !(value instanceof UntilApply)))
      paths.push(path);
  };
  visitFields(after.table, after.attributes, before?.attributes, [], visit);
  const [was, becomes] = [leftOutOf(before), leftOutOf(after)];
  for (const [key, { path }] of [...was, ...becomes])
    visit(path, becomes.get(key)?.value, before && { value: was.get(key)?.value });
  return distinct(paths).filter((path) => !isNotLive(path));
}

/** Adds them to a list, unless it already has the block that they are in. */
export function withUnknownAttributes(listed: readonly NotCompared[], paths: readonly Path[]): NotCompared[] {
  const further = paths.filter((path) => !listed.some((one) => !one.rules && isWithin(path, one.path)));
  return [...listed, ...further.map((path) => ({ path, reason: NO_FIELD }))];
}

/** Providers write the type's zero for what is not set, and state format 3 writes it as text. */
export function isUnset(value: unknown): boolean {
  if (value instanceof Sealed) return false;
  if (typeof value === 'object' && value !== null) return Object.values(value).every(isUnset);
  return !value || value === 'false' || value === '0';
}

function isChanged(was: unknown, becomes: unknown): boolean {
  if (hasSealed(was) || hasSealed(becomes)) return true;
  // Switching off what was left to its default is a change, while a plan drops such zeroes by itself.
  if (isUnset(was) && isUnset(becomes)) return was == null && (becomes === false || becomes === 0);
  return canonicalJson(was ?? null) !== canonicalJson(becomes ?? null);
}

function hasSealed(value: unknown): boolean {
  return value instanceof Sealed || (typeof value === 'object' && Object.values(value ?? {}).some(hasSealed));
}

function visitFields(
  table: FieldTable,
  object: JsonObject,
  earlier: JsonObject | undefined,
  at: Path,
  visit: Visit,
  isKey?: (name: string) => boolean,
): void {
  for (const name of Object.keys(earlier ? { ...earlier, ...object } : object)) {
    const field = own(table, name) ?? Object.values(table).find(({ formerly }) => formerly?.includes(name));
    if (field && !('fields' in field)) continue;
    const [value, was] = [own(object, name), earlier && own(earlier, name)];
    if (field) visitNested(field, objectsIn(value), objectsIn(was), [...at, name], visit);
    else if (!isKey?.(name)) visit([...at, name], value, earlier && { value: was });
  }
}

function visitNested(
  field: Extract<Field, { fields: FieldTable }>,
  elements: readonly JsonObject[],
  earlier: readonly JsonObject[],
  at: Path,
  visit: Visit,
): void {
  if (field.type === 'block') {
    if (elements[0]) visitFields(field.fields, elements[0], earlier[0], at, visit);
    return;
  }
  const keyOf = (element: JsonObject): string => String(field.key(element));
  const namesakes = groupBy(earlier, keyOf);
  for (const element of elements) {
    const was = namesakes.get(keyOf(element))?.shift();
    visitFields(field.fields, element, was, [...at, EACH], visit, (name) => isPartOfKey(field, name));
  }
}

/** Changing it makes another element, so it is compared although it has no row. */
function isPartOfKey(field: CollectionField, name: string): boolean {
  return field.key({ [name]: 'any' }) !== field.key({});
}

function objectsIn(value: unknown): JsonObject[] {
  return [value].flat().filter((one): one is JsonObject => isObject(one) && !(one instanceof Sealed));
}

function leftOutOf(resource: RawResource | undefined): Map<string, RawAttribute> {
  return new Map(resource?.leftOut?.map((one) => [JSON.stringify(one.path), one]));
}

function distinct(paths: readonly Path[]): Path[] {
  return [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()];
}
