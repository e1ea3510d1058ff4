import type { NotCompared } from '../../../core/difference.ts';
import { canonicalJson, type JsonObject } from '../../../core/json.ts';
import type { Resource } from '../../../core/resource.ts';
import { keysAt } from '../../../core/value.ts';
import { isOpen } from '../fields/places.ts';
import { attributesOf } from '../fields/read.ts';
import type { Table } from '../fields/rows.ts';

/** The attribute that lists what an azapi body sets and no row reads. */
export const UNREAD = 'unread_properties';

/** The attribute that lists what a state sets under an API version beyond Driftline's, and no row reads. */
export const NEWER = 'newer_properties';

/** Dotted paths. A property is unread if the attributes come out the same without it. */
export function unreadProperties(table: Table, flat: JsonObject): string[] {
  const read = (arm: JsonObject): string => canonicalJson(attributesOf(table, arm, 'partial'));
  const whole = read(flat);
  return omissions(flat)
    .filter(({ rest }) => read(rest) === whole)
    .map(({ path }) => path);
}

/** The object less each of its leaves in turn. A list is a leaf. */
function omissions(object: JsonObject): { path: string; rest: JsonObject }[] {
  return Object.entries(object).flatMap(([name, value]) => {
    const { [name]: _, ...others } = object;
    if (!isOpen(value)) return [{ path: name, rest: others }];
    return omissions(value).map(({ path, rest }) => ({ path: `${name}.${path}`, rest: { ...object, [name]: rest } }));
  });
}

export function unreadIn({ fields }: Resource): NotCompared[] {
  const reason = 'Its body sets this property, for which Driftline has no field.';
  return keysAt(fields, UNREAD).map((dotted) => ({ path: ['body', ...dotted.split('.')], reason }));
}
