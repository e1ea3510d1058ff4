// What a service serves, as a scan read it. Every value here came from the CDN, and none from state.
import { z } from 'zod';
import { oncePerObject } from '../collections.ts';
import { LivePath } from '../diff/report.ts';
import type { Field, FieldTable } from '../value/fields.ts';
import { contentHash, own } from '../value/json.ts';
import { type Group, group, isBlank, isGroup, Value } from '../value/value.ts';

export const ServedPart = z.object({
  /** Its resource's key. */
  key: z.string(),
  /** Present for an object that is in no state, and so has no resource. */
  title: z.string().optional(),
  fields: z.custom<Group>((value) => isGroup(Value.safeParse(value).data)),
  livePaths: z.array(LivePath).optional(),
  /** Present when these fields are not the ones that were compared with state, and may not be whole. */
  whyNotCompared: z.string().optional(),
});
export type ServedPart = z.infer<typeof ServedPart>;

export interface ServedReading extends ServedPart {
  table: FieldTable;
}

export type ServedFields = Pick<ServedReading, 'table' | 'fields' | 'livePaths'>;

/** A read that was kept keeps its objects, so a quiet scan hashes neither a version nor a rule tree again. */
const hashOfGroup = oncePerObject((value: Group) => contentHash(value));
const hashOfFields = oncePerObject(({ entries }: Group) =>
  contentHash(Object.entries(entries).map(([name, value]) => [name, isGroup(value) ? hashOfGroup(value) : value])),
);

export function hashOfServed(readings: readonly ServedReading[] = []): string {
  return JSON.stringify(
    readings.map(({ key, fields, livePaths, whyNotCompared }) => [
      key,
      hashOfFields(fields),
      livePaths,
      whyNotCompared,
    ]),
  );
}

export function servedPartOf({ table, fields, ...part }: ServedReading): ServedPart {
  return { ...part, fields: withoutUnset(table, fields) };
}

/** A zero or a false is kept, since it may be the very thing that is wrong. So is an item with an empty value. */
function withoutUnset(table: FieldTable, { entries }: Group): Group {
  return group(
    Object.entries(entries).flatMap(([name, value]) => {
      const isUnset = value === '' || (typeof value === 'object' && isBlank(value));
      return isUnset ? [] : [[name, trimmed(own(table, name), value)] as const];
    }),
  );
}

function trimmed(field: Field | undefined, value: Value): Value {
  if (!isGroup(value)) return value;
  if (field?.type === 'block') return withoutUnset(field.fields, value);
  if (field?.type === 'tree') return field.trimmed?.(value) ?? value;
  if (field?.type !== 'collection') return value;
  const element: Field = { type: 'block', fields: field.fields };
  return { ...value, ...group(Object.entries(value.entries).map(([key, one]) => [key, trimmed(element, one)])) };
}
