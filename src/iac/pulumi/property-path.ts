import type { Mark } from '../../core/secrets/mask.ts';
import type { Field, FieldTable } from '../../core/value/fields.ts';
import { isObject, type JsonObject, own } from '../../core/value/json.ts';
import type { Path } from '../../core/value/value.ts';
import { fieldsNamed } from './names.ts';

const STEP = /\.?(?:\["((?:\\"|[^"])*)"\]|\[(\d+)\]|\[(\*)\]|([^.[]+))/gy;

/** The steps of a path such as `backends[0].weight` or `items["a.b"]`. Undefined when it is malformed. */
export function parsePropertyPath(text: string): Mark | undefined {
  const matches = [...text.matchAll(STEP)];
  if (text === '' || matches.map(([whole]) => whole).join('') !== text) return undefined;
  return matches.map(([, quoted, index, star, bare]) =>
    index ? Number(index) : (quoted?.replaceAll('\\"', '"') ?? star ?? bare ?? ''),
  );
}

/** A place in a resource, in Terraform's names and with keys for indexes, and the field that it is or is in. */
export interface Located {
  path: Path;
  field: Field;
  /** The path ends at one element of the collection that `field` is. */
  isElement?: boolean;
}

/** Where Pulumi's steps lead. A wildcard can lead to many fields, and a field outside the table to none. */
export function locate(table: FieldTable, attributes: JsonObject, [step, ...rest]: Mark): Located[] {
  const rows = step === '*' ? Object.entries(table) : fieldsNamed(table, String(step));
  return rows.flatMap(([name, field]) => under(name, locateInField(field, own(attributes, name), rest)));
}

function locateInField(field: Field, value: unknown, steps: Mark): Located[] {
  const [step, ...rest] = steps;
  if (step === undefined) return [{ path: [], field }];
  const item: unknown = Array.isArray(value) ? value[typeof step === 'number' ? step : 0] : undefined;
  const element = isObject(item) ? item : {};
  switch (field.type) {
    case 'block':
      return locate(field.fields, element, steps);
    case 'collection': {
      if (step !== '*' && !(typeof step === 'number' && isObject(item))) return [];
      const inside = rest.length === 0 ? [{ path: [], field, isElement: true }] : locate(field.fields, element, rest);
      return under(step === '*' ? step : String(field.key(element)), inside);
    }
    case 'set':
      if (step === '*') return [{ path: [], field }];
      return typeof item === 'string' ? [{ path: [field.canonical?.(item) ?? item], field }] : [];
    case 'map':
      return [{ path: [String(step)], field }];
    default:
      return [];
  }
}

function under(key: string, places: readonly Located[]): Located[] {
  return places.map((place) => ({ ...place, path: [key, ...place.path] }));
}
