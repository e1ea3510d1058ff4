// Both sides become Terraform's attributes, are tidied by the same rules, and only then are normalised.

import type { Mask } from '../../../core/secrets/mask.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import type { Group } from '../../../core/value/value.ts';
import { HERE, isOpen } from './places.ts';
import type { CollectionRow, Row, Shape, Table } from './rows.ts';

/** ARM keeps these beside `properties`. */
export const ENVELOPE = ['tags', 'sku', 'identity'];

/** An ARM object with its `properties` at the top, which is what the tables' places refer to. */
export function flatten(arm: JsonObject): JsonObject {
  const envelope = Object.entries(arm).filter(([name]) => ENVELOPE.includes(name));
  return { ...(isOpen(arm.properties) && arm.properties), ...Object.fromEntries(envelope) };
}

export function readArm(shape: Shape, flat: JsonObject, mask: Mask): Group {
  return normalise(shape.fields, tidied(shape, attributesOf(shape.fields, flat, 'whole')), { side: 'state', mask });
}

/** The same table, which reads each list with its order, and leaves its elements untidied. */
export function inListedOrder(table: Table): Table {
  const rowOf = (row: Row): Row => {
    if (row.type === 'collection') return { ...row, fields: inListedOrder(row.fields), tidy: undefined };
    if (row.type === 'block') return { ...row, fields: inListedOrder(row.fields) };
    return row.type === 'set' && row.isListed ? { ...row, keepsOrder: true } : row;
  };
  return Object.fromEntries(Object.entries(table).map(([name, row]) => [name, rowOf(row)]));
}

/**
 * What a `partial` object does not mention is left out, and so is not compared. A `recorded` one is whole,
 * but may come from an API version that lacked the recent fields.
 */
export type Extent = 'whole' | 'recorded' | 'partial';

export function attributesOf(table: Table, arm: JsonObject, extent: Extent): JsonObject {
  const entries = Object.entries(table).map(([name, row]) => [name, attributeOf(row, arm, extent)] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function attributeOf(row: Row, arm: JsonObject, extent: Extent): unknown {
  if (extent === 'recorded' && row.notInEveryRelease && attributeOf(row, arm, 'partial') === undefined)
    return undefined;
  const found = row.place.read(arm);
  if (found === undefined && extent === 'partial') return undefined;
  if (found == null) return row.isOptional ? undefined : (row.fallback ?? null);
  if (row.type === 'collection' && Array.isArray(found))
    return found.map((element) => (isOpen(element) ? attributesOf(row.fields, element, extent) : element));
  if (row.type !== 'block' || !isOpen(found)) return found;
  const inner = attributesOf(row.fields, found, extent);
  return Object.keys(inner).length > 0 ? [inner] : undefined;
}

export function tidied({ fields, tidy }: Shape, attributes: JsonObject): JsonObject {
  const outer = tidy?.(attributes) ?? attributes;
  const nested = Object.entries(fields).flatMap(([name, row]) => {
    if (!('fields' in row) || outer[name] === undefined) return [];
    const listed = outer[name] ?? [];
    if (!Array.isArray(listed)) return [];
    const elements = listed.length === 0 && row.place === HERE ? [attributesOf(row.fields, {}, 'whole')] : listed;
    const inner = elements.map((element: unknown) => (isOpen(element) ? tidied(row, element) : element));
    return [[name, row.type === 'collection' && row.isOrdered ? counted(row, inner) : inner] as const];
  });
  return { ...outer, ...Object.fromEntries(nested) };
}

function counted(row: CollectionRow, elements: readonly unknown[]): unknown[] {
  const seen = new Map<unknown, number>();
  return elements.map((element) => {
    if (!isOpen(element)) return element;
    const occurrence = (seen.get(row.key(element)) ?? 0) + 1;
    seen.set(row.key(element), occurrence);
    return occurrence > 1 ? { ...element, occurrence } : element;
  });
}
