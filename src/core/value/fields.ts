// A resource type is one table of fields. Reading state, reading live, masking and comparing all derive from it.

import type { Comparison } from '../diff/report.ts';
import type { Severity } from '../diff/severity.ts';
import type { JsonObject } from './json.ts';
import type { Group, Path, Scalar, Value } from './value.ts';

/** Fields by their Terraform attribute name. */
export type FieldTable = Readonly<Record<string, Field>>;

export type Field = ScalarField | SetField | MapField | BlockField | CollectionField | TreeField;

export type Side = 'state' | 'live';

/** What a value is, as far as the masking rule cares. */
export interface Content {
  /** Any header on its way to an origin may be how that origin knows the CDN, even a Referer. */
  isForOrigin?: boolean;
  /** The key, variable or header that it is the value of. */
  name?: string;
  /** Where it is more than a bare value: an expression with string literals, or `Name: value`. */
  syntax?: 'expression' | 'header-line';
  /** Code or prose, in which a random word is taken for a key. */
  isFreeText?: boolean;
  isSecret?: boolean;
}

interface FieldOptions {
  /** The API's name for it, where that differs. */
  api?: string;
  /** Its names in the states of older provider releases. */
  formerly?: readonly string[];
  /** Pulumi's name for it, where camel case and the English plural do not give it. */
  pulumi?: string;
  /** Some releases of the Pulumi provider lack it, so a stack that omits it does not say that it is empty. */
  notInEveryRelease?: boolean;
  /** How much a difference matters. The enclosing field's when left out. */
  severity?: Severity;
  /** Read for the provider's own use, such as a version number, and never drift. */
  uncompared?: boolean;
  /** It is never drift, but a plan that changes it changes what is served. */
  isPlanned?: boolean;
  /** The provider fills it in, so a plan shows it as unknown whenever something beside it changes. */
  computed?: 'always' | 'when-unset';
  /** People put secrets in it, so it is masked when a state marks its whole collection as sensitive. */
  isFreeText?: boolean;
  /** What its value is, given the object that holds it. In a tree, `path` leads to the value. */
  content?: (owner: Value | undefined, path: Path) => Content;
  /** Whether this value in state leaves the choice to the CDN, so that no live value is drift. */
  leftToCdn?: (state: Value) => boolean;
}

export interface ScalarField extends FieldOptions {
  type: 'string' | 'int' | 'bool';
  secret?: boolean;
  /** Whether it is secret, given the object that holds it. */
  isSecretIn?: (owner: JsonObject) => boolean;
  /** Removes differences in spelling that mean nothing, on both sides. */
  canonical?: (text: string) => string;
  /** Accepts a state value that records the live one in another form. */
  equivalent?: (state: Scalar, live: Scalar) => boolean;
  /** Whether a state value is in that other form, which a masked live value cannot be checked against. */
  isChecksum?: (state: Value) => boolean;
}

export interface SetField extends FieldOptions {
  type: 'set';
  /** Splits the members where a side joins them into one string. */
  separator?: RegExp;
  /** The order means nothing to the CDN, but a plan shows a change in it. */
  keepsOrder?: boolean;
  canonical?: (member: string) => string;
  /** Whether its members are secret, given the object that holds it. They are then masked as one value. */
  isSecretIn?: (owner: JsonObject) => boolean;
}

/** Users' own keys with text values. */
export interface MapField extends FieldOptions {
  type: 'map';
  /** Every value is masked, whatever its key. */
  secret?: boolean;
}

/** At most one nested object. */
export interface BlockField extends FieldOptions {
  type: 'block';
  fields: FieldTable;
}

/** Nested objects in no meaningful order, paired by key. */
export interface CollectionField extends FieldOptions {
  type: 'collection';
  fields: FieldTable;
  key: (element: JsonObject) => unknown;
  /** Why an element that only live has is not drift, if it is not. */
  ownedElsewhere?: (key: string) => string | undefined;
}

/** A document with a shape of its own, in which order and pairing follow its provider's rules. */
export interface TreeField extends FieldOptions {
  type: 'tree';
  /** Masks the secrets inside it. Undefined when `raw` is no such document. */
  read(raw: unknown, mask: (value: Scalar) => Value): Group | undefined;
  compare(state: Group, live: Group, at: Path): Comparison;
  /** For reading: without what every node has, and that says nothing. */
  trimmed?(tree: Group): Group;
}

type Options<F extends Field> = Omit<F, 'type' | 'fields'>;

export function text(options?: Options<ScalarField>): ScalarField {
  return { type: 'string', ...options };
}

/** For a comment, a description or code that stands alone. */
export function prose(options?: Options<ScalarField>): ScalarField {
  return text({ content: () => ({ isFreeText: true }), ...options });
}

export function secret(options?: Options<ScalarField>): ScalarField {
  return { type: 'string', secret: true, ...options };
}

export function int(options?: Options<ScalarField>): ScalarField {
  return { type: 'int', ...options };
}

export function bool(options?: Options<ScalarField>): ScalarField {
  return { type: 'bool', ...options };
}

export function set(options?: Options<SetField>): SetField {
  return { type: 'set', ...options };
}

export function map(options?: Options<MapField>): MapField {
  return { type: 'map', ...options };
}

export function block(fields: FieldTable, options?: Options<BlockField>): BlockField {
  return { type: 'block', fields, ...options };
}

/** For a field that a provider gained or lost along the way. */
export function inSomeReleases<F extends Field>(field: F): F {
  return { ...field, notInEveryRelease: true };
}

/** Keyed by `name` unless told otherwise. */
export function collection(fields: FieldTable, options?: Partial<Options<CollectionField>>): CollectionField {
  return { type: 'collection', fields, key: (element) => element.name, ...options };
}
