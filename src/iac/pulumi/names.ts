// Pulumi's names for a bridged provider's attributes, derived from the field tables.

import type { Field, FieldTable } from '../../core/value/fields.ts';
import { isObject, type JsonObject, own } from '../../core/value/json.ts';
import { pulumiName } from '../../core/value/pulumi-name.ts';
import { Sealed } from '../../core/value/resource.ts';

/** Several, where one property of Pulumi's holds several fields. */
export function fieldsNamed(table: FieldTable, key: string): [name: string, field: Field][] {
  return Object.entries(table).filter(([name, field]) => spellings(name, field).includes(key));
}

/**
 * Pulumi's properties as a Terraform state would hold them. Pulumi can omit what is empty, so a missing field
 * becomes null, unless the provider release that wrote it may simply not have had that field.
 */
export function toAttributes(table: FieldTable, properties: JsonObject): JsonObject {
  const fields = Object.entries(table).map(([name, field]) => {
    const key = spellings(name, field).find((spelling) => own(properties, spelling) !== undefined);
    return { name, field, key };
  });
  const taken = new Set(fields.map(({ key }) => key));
  // Ids and the parts of an element's key are in no table, and neither is what a newer provider adds.
  const others = Object.entries(properties).filter(([key]) => !taken.has(key));
  const attributes = new Map(others.map(([key, value]) => [snakeCase(key), value]));
  for (const { name, field, key } of fields) {
    if (key !== undefined) attributes.set(name, toAttribute(field, properties[key] ?? null));
    else if (!field.notInEveryRelease) attributes.set(name, toAttribute(field, null));
  }
  return Object.fromEntries(attributes);
}

function toAttribute(field: Field, value: unknown): unknown {
  if (field.type !== 'block' && field.type !== 'collection') return value;
  const isBlock = (one: unknown): one is JsonObject => isObject(one) && !(one instanceof Sealed);
  // Pulumi unwraps a list that can hold one element at most.
  const list: unknown = isBlock(value) ? [value] : value;
  return Array.isArray(list)
    ? list.map((one: unknown) => (isBlock(one) ? toAttributes(field.fields, one) : one))
    : list;
}

function spellings(name: string, field: Field): string[] {
  return [pulumiName(name, field), ...(field.formerly ?? []).map((former) => pulumiName(former, field))];
}

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}
