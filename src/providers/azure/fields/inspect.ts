// Where an ARM object departs from its table: properties of another form, and properties that no row reads.
import type { JsonObject } from '../../../core/value/json.ts';
import type { Path } from '../../../core/value/value.ts';
import { HERE, isListOfObjects, isOpen, listOf } from './places.ts';
import { attributesOf } from './read.ts';
import type { Row, Table } from './rows.ts';

/** The dotted path of the first property under this row whose form is not the expected one. It holds no user's text. */
export function misfitIn(row: Row, arm: JsonObject): string | undefined {
  const [here] = row.place.paths;
  if (row.place.fits?.(arm) === false) return here;
  const found = row.place.read(arm);
  if (found == null) return undefined;
  if (!isOfType(row, found)) return here;
  if (!('fields' in row)) return undefined;
  const rows = Object.values(row.fields);
  const inner = objectsIn(found)
    .flatMap((object) => rows.map((one) => misfitIn(one, object)))
    .find(Boolean);
  return inner && here ? `${here}.${inner}` : inner;
}

function isOfType(row: Row, value: unknown): boolean {
  const isPlain = (one: unknown): boolean => one === null || typeof one !== 'object';
  switch (row.type) {
    case 'string':
      return isPlain(value);
    case 'int':
      return isPlain(value) && /^-?\d+$/.test(String(value));
    case 'bool':
      return typeof value === 'boolean';
    case 'set':
      return Array.isArray(value) && value.every(isPlain);
    case 'map':
      return isOpen(value) && Object.values(value).every(isPlain);
    case 'block':
      return isOpen(value);
    case 'collection':
      return isListOfObjects(value);
  }
}

/** A property that is set, and that no row reads. Only its name is kept, since its value may be a secret. */
export interface Unmodelled {
  /** The block or element that has it, as a path among the fields. */
  holder: Path;
  property: string;
}

/** Azure fills these in by itself, or a place writes them along with its value. */
const IMPLIED = new Set([
  ...['id', 'name', 'type', 'typeName', 'kind', 'location', 'etag', 'systemData', 'azureApiVersion'],
  ...['provisioningState', 'deploymentStatus', 'resourceState', 'state', 'status', 'isActive'],
  ...['profileName', 'endpointName', 'originGroupName', 'ruleSetName', 'frontDoorId', 'principalId', 'tenantId'],
  ...['validationProperties', 'referencedRoutePaths', 'frontendEndpointLinks', 'routingRuleLinks'],
  ...['extendedProperties', 'selectorMatchOperator'],
]);

export function unmodelledIn(table: Table, arm: JsonObject, holder: Path = []): Unmodelled[] {
  const own = propertiesOutside(pathsOf(table), arm).map((property) => ({ holder, property }));
  return [...own, ...unmodelledBelow(table, arm, holder)];
}

function unmodelledBelow(table: Table, arm: JsonObject, holder: Path): Unmodelled[] {
  return Object.entries(table).flatMap(([name, row]) => {
    if (!('fields' in row)) return [];
    if (row.place === HERE) return unmodelledBelow(row.fields, arm, [...holder, name]);
    return objectsIn(row.place.read(arm)).flatMap((object) => {
      const key = (): Path =>
        row.type === 'block' ? [] : [String(row.key(attributesOf(row.fields, object, 'whole')))];
      return unmodelledIn(row.fields, object).map((one) => ({
        ...one,
        holder: [...holder, name, ...key(), ...one.holder],
      }));
    });
  });
}

function pathsOf(table: Table): string[] {
  return Object.values(table).flatMap((row) =>
    row.place === HERE && 'fields' in row ? pathsOf(row.fields) : row.place.paths,
  );
}

function propertiesOutside(paths: readonly string[], object: JsonObject, prefix = ''): string[] {
  return Object.entries(object).flatMap(([name, value]) => {
    const path = prefix + name;
    if (paths.includes(path) || IMPLIED.has(name) || isUnset(value)) return [];
    const isEntered = isOpen(value) && paths.some((one) => one.startsWith(`${path}.`));
    return isEntered ? propertiesOutside(paths, value, `${path}.`) : [path];
  });
}

function isUnset(value: unknown): boolean {
  if (Array.isArray(value) || isOpen(value)) return Object.values(value).every(isUnset);
  return value == null || value === '' || value === false || value === 'Disabled';
}

function objectsIn(found: unknown): JsonObject[] {
  return isOpen(found) ? [found] : listOf(found).filter(isOpen);
}
