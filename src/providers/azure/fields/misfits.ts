// The properties of an ARM object that have another form than its table expects.
import type { JsonObject } from '../../../core/value/json.ts';
import { isListOfObjects, isOpen, listOf } from './places.ts';
import type { Row } from './rows.ts';

const isPlain = (value: unknown): boolean => value === null || typeof value !== 'object';

const IS_OF_TYPE: Record<Row['type'], (value: unknown) => boolean> = {
  string: isPlain,
  int: (value) => isPlain(value) && /^-?\d+$/.test(String(value)),
  bool: (value) => typeof value === 'boolean',
  set: (value) => Array.isArray(value) && value.every(isPlain),
  map: (value) => isOpen(value) && Object.values(value).every(isPlain),
  block: isOpen,
  collection: isListOfObjects,
};

/** The dotted path of the first property under this row whose form is not the expected one. It holds no user's text. */
export function misfitIn(row: Row, arm: JsonObject): string | undefined {
  const [here] = row.place.paths;
  if (row.place.fits?.(arm) === false) return here;
  const found = row.place.read(arm);
  if (found == null) return undefined;
  if (!IS_OF_TYPE[row.type](found)) return here;
  if (!('fields' in row)) return undefined;
  const rows = Object.values(row.fields);
  const inner = objectsIn(found)
    .flatMap((object) => rows.map((one) => misfitIn(one, object)))
    .find(Boolean);
  return inner && here ? `${here}.${inner}` : inner;
}

export function objectsIn(found: unknown): JsonObject[] {
  return isOpen(found) ? [found] : listOf(found).filter(isOpen);
}
