// Where each of the WAF's objects is, and what a good answer about it holds.

import { z } from 'zod';
import type { FieldTable } from '../../../core/value/fields.ts';
import { isObject, type JsonObject, own } from '../../../core/value/json.ts';
import { type LiveObject, objectAt, type PlainResource } from '../../kit/read/plain.ts';
import type { PlainWrite } from '../../kit/write/versionless/plain.ts';
import { type CollectionName, findWorkspace, listed, pathOf, splitId } from './api.ts';

export const List = z.looseObject({ name: z.string(), type: z.string(), entries: z.array(z.string()).nullable() });
export const Signal = z.looseObject({
  name: z.string(),
  scope: z.looseObject({ applies_to: z.array(z.string()).nullish() }),
});
export const Threshold = z.looseObject({ enabled: z.boolean(), action: z.string(), signal: z.string() });
export const Redaction = z.looseObject({ field: z.string(), type: z.string() });
export const VirtualPatch = z.looseObject({ enabled: z.boolean(), mode: z.string() });
export const Alert = z.looseObject({ type: z.string(), config: z.looseObject({}) });

export interface WafObject<T> extends Omit<PlainResource, 'read' | 'writable'> {
  collection: CollectionName;
  fields: FieldTable;
  schema: z.ZodType<T>;
  /** Where the answer is not laid out as `fields` are. */
  layOut?(answer: T): JsonObject;
  write: PlainWrite;
}

/** It is found in the list that it shares with the others of its kind, and else asked for by its id. */
export function wafObject<T extends JsonObject>(object: WafObject<T>): PlainResource {
  const { collection: name, fields, schema, layOut = (answer): JsonObject => answer, ...rest } = object;
  const plain = objectAt({
    ...rest,
    schema,
    path: ({ id }) => [...pathOf({ name, ...splitId(id) }), splitId(id).object],
    values: (answer) => withBlanks(fields, layOut(answer)),
    async listed({ id }, context): Promise<T | undefined> {
      const list = await listed({ name, ...splitId(id) }, context);
      return schema.safeParse(list?.get(splitId(id).object)).data;
    },
  });
  return {
    ...plain,
    async read(resource, context): Promise<LiveObject | undefined> {
      const { workspace } = splitId(resource.id);
      // What a deleted workspace held went with it, which spares a call for each.
      const wentWithIt =
        workspace && !(await listed({ name, workspace }, context)) && !(await findWorkspace(workspace, context));
      return wentWithIt ? undefined : plain.read(resource, context);
    },
  };
}

/** The API leaves out what is zero, false or empty, and that is still a value to compare. */
function withBlanks(table: FieldTable, object: JsonObject): JsonObject {
  const known = Object.entries(table).map(([name, field]) => {
    const value = own(object, field.api ?? name) ?? null;
    const filled = (one: unknown): unknown =>
      'fields' in field && isObject(one) ? withBlanks(field.fields, one) : one;
    return [field.api ?? name, Array.isArray(value) ? value.map(filled) : filled(value)];
  });
  return { ...object, ...Object.fromEntries(known) };
}
