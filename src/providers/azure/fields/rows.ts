// A row is a core field that also knows its place in ARM, so one table serves reading both sides and writing back.
import type { BlockField, CollectionField, MapField, ScalarField, SetField } from '../../../core/value/fields.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { isSameText, type Kind, shortName } from '../ids.ts';
import { at, HERE, type Place, REFERENCE, SWITCH } from './places.ts';

export type Table = Readonly<Record<string, Row>>;
export type Row = ((ScalarField | SetField | MapField) & Bound) | BlockRow | CollectionRow;

interface Bound {
  place: Place;
  /** What ARM means by leaving it out, where that is not the type's zero. */
  fallback?: unknown;
  /** ARM reports it only for some objects, so its absence says nothing. */
  isOptional?: boolean;
  /** Driftline cannot change it on an existing object. */
  isFixed?: boolean;
  /** It is never drift, but an undo sets it. */
  isWritten?: boolean;
  /** It holds the short names of other objects in the profile. */
  refersTo?: Kind;
  /** azurerm has no attribute for it. Only azapi and azure-native record it. */
  isArmOnly?: boolean;
  /** A set that azurerm holds as a list. Only code needs its order, so the normal form has none. */
  isListed?: boolean;
  /** The first stable API version that has it. */
  since?: string;
}

export interface Shape {
  fields: Table;
  /** Clears, on both sides, what means nothing given the other attributes. */
  tidy?: (attributes: JsonObject) => JsonObject;
}

export interface BlockRow extends Omit<BlockField, 'fields'>, Bound, Shape {}

export interface CollectionRow extends Omit<CollectionField, 'fields'>, Bound, Shape {
  /** Elements with the same key take effect in order, so they pair in order. */
  isOrdered?: boolean;
}

type Where = string | Place;
type Options<F> = Partial<Omit<F & Bound, 'type' | 'place' | 'fields'>>;

function placeOf(where: Where): Place {
  return typeof where === 'string' ? at(where) : where;
}

export function text(where: Where, options?: Options<ScalarField>): Row {
  return { type: 'string', place: placeOf(where), ...options };
}

export function int(where: Where, options?: Options<ScalarField>): Row {
  return { type: 'int', place: placeOf(where), ...options };
}

export function bool(where: Where, options?: Options<ScalarField>): Row {
  return { type: 'bool', place: placeOf(where), ...options };
}

/** A boolean that ARM spells `Enabled` or `Disabled`. */
export function toggle(path: string, options?: Options<ScalarField>): Row {
  return bool(at(path, SWITCH), options);
}

export function set(where: Where, options?: Options<SetField>): Row {
  return { type: 'set', place: placeOf(where), ...options };
}

export function reference(path: string, refersTo: Kind, options?: Options<ScalarField>): Row {
  return text(at(path, REFERENCE), { refersTo, canonical: shortName, ...options });
}

export function references(place: Place, refersTo: Kind, options?: Options<SetField>): Row {
  return set(place, { refersTo, canonical: shortName, ...options });
}

/** The id of something outside the profile. It keeps its spelling, in which it is written back. */
export function foreignId(path: string, options?: Options<ScalarField>): Row {
  return text(at(path, REFERENCE), { equivalent: isSameText, ...options });
}

export function block(where: Where, fields: Table, options?: Options<BlockRow>): BlockRow {
  return { type: 'block', place: placeOf(where), fields, ...options };
}

/** A block that only Terraform has. Leaving it out is the same as leaving out each of its fields. */
export function section(fields: Table, options?: Options<BlockRow>): BlockRow {
  return block(HERE, fields, options);
}

/** Keyed by the attributes in `keys`. */
export function collection(
  where: Where,
  keys: readonly string[],
  fields: Table,
  options?: Options<CollectionRow>,
): CollectionRow {
  const key = (element: JsonObject): string => {
    const name = keys.flatMap((attribute) => element[attribute] || []).join(' ') || 'match';
    return element.occurrence ? `${name}#${element.occurrence}` : name;
  };
  return { type: 'collection', place: placeOf(where), fields, key, ...options };
}

export const TAGS: Row = { type: 'map', place: at('tags'), severity: 'low' };
export const SKU = text('sku.name', { isFixed: true, isOptional: true });
export const HIGH = { severity: 'high' } as const;
export const ENABLED = toggle('enabledState', { fallback: true, ...HIGH });
export const LISTED = { isListed: true } as const;
export const UNCOMPARED = { uncompared: true } as const;
/** For a field that providers gained along the way. */
export const RECENT = { notInEveryRelease: true } as const;
export const ARM_ONLY = { isArmOnly: true, ...RECENT } as const;

/** Replaces those of the attributes that are there. One that is not there is not managed, and must stay so. */
export function overriding(attributes: JsonObject, values: JsonObject): JsonObject {
  return { ...attributes, ...Object.fromEntries(Object.entries(values).filter(([name]) => name in attributes)) };
}
