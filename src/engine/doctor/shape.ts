// The shape of an answer, with no value in it. Any object may be a map of users' own words, whatever it was
// yesterday, so a key is shown only if Driftline's own code names it.

import { camelCase } from '../../core/text/words.ts';
import type { FieldTable } from '../../core/value/fields.ts';
import { isObject } from '../../core/value/json.ts';

const DEEPEST = 12;

/** In the errors of every CDN. */
const OF_ERRORS = ['error', 'errors', 'code', 'detail', 'message', 'msg', 'status', 'title', 'type'];

export interface Vocabulary {
  fields: Set<string>;
  /** The fields that are known to be maps, where a user's key may happen to be a field's name. */
  maps: Set<string>;
}

export function vocabularyOf(tables: Iterable<FieldTable>, more: Iterable<string>): Vocabulary {
  const vocabulary: Vocabulary = { fields: new Set([...OF_ERRORS, ...more]), maps: new Set() };
  const all = new Set(tables);
  for (const table of all)
    for (const [name, field] of Object.entries(table)) {
      for (const spelling of [name, camelCase(name), field.api ?? name]) vocabulary.fields.add(spelling);
      if (field.type === 'map') vocabulary.maps.add(name);
      if ('fields' in field) all.add(field.fields);
    }
  return vocabulary;
}

/** The types found at each place, such as `"$.versions[].number": "number"`. */
export function shapeOf(bodies: readonly unknown[], { fields, maps }: Vocabulary): Record<string, string> {
  const types = new Map<string, Set<string>>();
  const visit = (value: unknown, place: string, depth: number, isMap = false): void => {
    types.set(place, (types.get(place) ?? new Set<string>()).add(typeOf(value)));
    if (depth === DEEPEST) return;
    if (Array.isArray(value)) for (const element of value) visit(element, `${place}[]`, depth + 1);
    else if (isObject(value))
      for (const [key, inner] of Object.entries(value))
        visit(inner, `${place}.${!isMap && fields.has(key) ? key : '*'}`, depth + 1, maps.has(key));
  };
  for (const body of bodies) visit(body, '$', 0);
  const places = [...types].sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(places.map(([place, found]) => [place, [...found].sort().join(' | ')]));
}

function typeOf(value: unknown): string {
  if (value === undefined) return 'not JSON';
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}
