// The properties of an ARM object that have another form than its table expects.
import type { JsonObject } from '../../../core/value/json.ts';
import { isListOfObjects, isOpen, listOf } from './places.ts';
import type { Row } from './rows.ts';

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

export function objectsIn(found: unknown): JsonObject[] {
  return isOpen(found) ? [found] : listOf(found).filter(isOpen);
}
