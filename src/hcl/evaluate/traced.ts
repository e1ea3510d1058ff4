// Values that remember where they are written. One that is only passed on, as by a variable, a local, an index or a
// conditional, keeps its origin, and so do the elements of a collection that a function rearranges.
import type { Block, Body, Literal, ObjectSyntax, Range, Template, Tuple } from '../parse/syntax.ts';

export type Traced = TracedScalar | TracedList | TracedMap | Unknown;

interface Trace {
  origin: Origin;
  /** What a sensitive collection holds is sensitive too. `elementOf` and `Code.valueAt` pass that on. */
  isSensitive?: boolean;
  /** It is, or was chosen by, the default of a root variable. `isAssumed()` also knows what is computed from one. */
  isAssumed?: boolean;
  /** It is a default, which would give way to any of these. The one nearest to the resource is first. */
  insteadOf?: readonly Unset[];
  /** The element that a dynamic block, a `for` expression, `for_each` or `count` made it for. */
  madeFor?: Iteration;
}

export interface TracedScalar extends Trace {
  kind: 'scalar';
  value: string | number | boolean | null;
}

export interface TracedList extends Trace {
  kind: 'list';
  items: readonly Traced[];
  /** Its items are sorted and distinct, so their order is not the written one. */
  isSet?: boolean;
}

export interface TracedMap extends Trace {
  kind: 'map';
  entries: ReadonlyMap<string, Traced>;
  /** Where each key is written, for those that are. */
  keys?: ReadonlyMap<string, Traced>;
  /** The address of the resource that this is seen as from elsewhere, whose provider adds what the code leaves out. */
  resource?: string;
}

export interface Unknown extends Trace {
  kind: 'unknown';
  /** A clause that quotes no value, such as "it comes from the data source data.x.y". */
  reason: string;
  /** Where the cause is written. */
  cause: Range;
  /** It is exactly this attribute of another resource instance, such as its id. */
  reference?: { address: string; attribute: string };
  /** Terraform would fail here, unless `try` or `can` catches it. */
  isError?: boolean;
  /** For an error: what was asked for and is not there. */
  missing?: Unset;
}

export type Origin =
  /** In HCL, or in a JSON file. A type constraint may have converted it since. */
  | { kind: 'written'; node: Literal | Tuple | ObjectSyntax }
  /** The key of an item of `of`, as `each.key` or `keys()` gives it. */
  | { kind: 'key'; node: Range; of: Traced }
  /** A quoted template, a heredoc or a template file. The pieces' texts, joined, are the value. */
  | { kind: 'template'; node: Template; pieces: readonly Piece[] }
  /** The whole of a file, as `file()` reads it. */
  | { kind: 'file'; node: Range }
  /** A resource or a nested block. For a dynamic block, `node` is its `content`. */
  | { kind: 'block'; node: Block }
  /** All the blocks of one type in `parent`. `node` is the first. */
  | { kind: 'blocks'; node: Block; parent: Block; dynamics: readonly Dynamic[] }
  /** `by` is a function's name, an operator, `for`, `splat` or `reference`. `from` has its arguments, or its collection. */
  | { kind: 'computed'; node: Range; by: string; from: readonly Traced[] };

/** Text that is written at `node`, or else the `value` that is interpolated there. */
export interface Piece {
  text: string;
  node: Range;
  value?: Traced;
}

export interface Dynamic {
  block: Block;
  content: Block;
  iterator: string;
  collection: Traced;
}

export interface Iteration {
  collection: Traced;
  key: Traced;
  value: Traced;
}

/** A name that is not set: in an object, or in the body of a module call or of the last file of variables. */
export type Unset = { name: string; object: TracedMap } | { name: string; body: Body };
