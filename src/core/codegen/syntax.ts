// Code before it is HCL or TypeScript. Text stays data until a printer escapes it.
import type { CodeStep } from '../code/code.ts';
import { isObject } from '../value/json.ts';
import type { Path, Scalar } from '../value/value.ts';

export type Expression = Scalar | null | List | Mapping | Json | Variable | Template | Reference;

/** One that `isPartial` shows only what changes, and is printed with a mark for the rest. */
export interface List {
  kind: 'list';
  items: (Expression | Note)[];
  isPartial?: boolean;
  /** The same plain items in another order are another value. */
  isOrdered?: boolean;
}

export interface Mapping {
  kind: 'mapping';
  members: Member[];
  isPartial?: boolean;
  /** In a list: the key that it pairs by, and how code finds it, if anything tells it from the others. */
  element?: { key: string; step?: CodeStep };
}

/** An attribute that holds a document as JSON text. */
export interface Json {
  kind: 'json';
  document: Expression;
}

/** Stands in for a secret. It is named after its path, and holds neither the value nor the digest. */
export interface Variable {
  kind: 'variable';
  path: Path;
  type: 'string' | 'number' | 'bool' | 'list';
}

/** A text with secrets in it. One variable stands between each two of its parts. */
export interface Template {
  kind: 'template';
  parts: string[];
  path: Path;
}

/** The id of another resource in the same Terraform module. */
export interface Reference {
  kind: 'reference';
  type: string;
  name: string;
  key?: string | number;
}

/** An instruction to the reader, printed as a comment. Only a person can follow it, unless it is a hint. */
export interface Note {
  kind: 'note';
  text: string;
  hint?: { removes: readonly string[] };
}

export interface Attribute {
  kind: 'attribute';
  name: string;
  value: Expression;
  /** HCL writes it as a block, or as one block for each item. */
  isBlock?: boolean;
  /** In a new block: the provider gives it this value when it is left out. */
  isDefault?: boolean;
  remark?: string;
}

export type Member = Attribute | Note;

export function attribute(name: string, value: Expression): Attribute {
  return { kind: 'attribute', name, value };
}

export function note(text: string): Note {
  return { kind: 'note', text };
}

/** A note that a patch can follow. In a partial mapping, it names the members that are to go. */
export function hint(text: string, ...removes: string[]): Note {
  return { kind: 'note', text, hint: { removes } };
}

export function list(items: List['items']): List {
  return { kind: 'list', items };
}

export function mapping(members: Member[]): Mapping {
  return { kind: 'mapping', members };
}

export function partial<T extends List | Mapping>(whole: T): T {
  return { ...whole, isPartial: true };
}

export function isNote(item: Expression | Member): item is Note {
  return typeof item === 'object' && item?.kind === 'note';
}

/** Parsed JSON. `standIn` may answer for any part of it. */
export function fromJson(json: unknown, standIn?: (part: unknown) => Expression | undefined): Expression {
  const found = standIn?.(json);
  if (found !== undefined) return found;
  if (Array.isArray(json)) return list(json.map((item) => fromJson(item, standIn)));
  if (isObject(json))
    return mapping(Object.entries(json).map(([name, value]) => attribute(name, fromJson(value, standIn))));
  return typeof json === 'string' || typeof json === 'number' || typeof json === 'boolean' ? json : null;
}

type Composite = Extract<Expression, { kind: string }>;

export function is<Kind extends Composite['kind']>(
  kind: Kind,
  value: Expression | symbol | undefined,
): value is Extract<Composite, { kind: Kind }> {
  return typeof value === 'object' && value?.kind === kind;
}
