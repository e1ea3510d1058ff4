// HCL as plain data. Comments and layout stay in the file's text, between the ranges.

export interface SourceFile {
  path: string;
  /** As it was read, with its byte order mark and its own line ends. */
  text: string;
}

/** `file.text.slice(start, end)`: the offsets count UTF-16 units, not bytes. */
export interface Range {
  file: SourceFile;
  start: number;
  end: number;
}

/** Its range is what stands between a block's braces, or the whole file. */
export interface Body extends Range {
  attributes: readonly Attribute[];
  blocks: readonly Block[];
}

export interface Attribute extends Range {
  name: string;
  value: Syntax;
}

export interface Block extends Range {
  type: string;
  labels: readonly string[];
  body: Body;
}

/** An expression. */
export type Syntax =
  | Literal
  | Template
  | Tuple
  | ObjectSyntax
  | Name
  | Access
  | Splat
  | Call
  | For
  | Conditional
  | Operation
  | Parentheses;

/** A quoted string with nothing interpolated is one, and so is the bare key of an object. */
export interface Literal extends Range {
  kind: 'literal';
  value: string | number | boolean | null;
}

/** A heredoc's range runs from `<<` to the end of its closing word. */
export interface Template extends Range {
  kind: 'template';
  form: 'quoted' | 'heredoc' | 'indented heredoc' | 'file';
  parts: readonly TemplatePart[];
}

export type TemplatePart =
  /** `text` is what the range stands for, once escapes are read, and indentation and what `~` strips are gone. */
  | (Range & { kind: 'text'; text: string })
  | (Range & { kind: 'interpolation'; value: Syntax })
  | (Range & { kind: 'if'; condition: Syntax; whenTrue: TemplatePart[]; whenFalse: TemplatePart[] })
  | (Range & Loop & { kind: 'for'; parts: TemplatePart[] });

export interface Tuple extends Range {
  kind: 'tuple';
  items: readonly Syntax[];
}

export interface ObjectSyntax extends Range {
  kind: 'object';
  items: readonly ObjectItem[];
}

export interface ObjectItem extends Range {
  key: Syntax;
  value: Syntax;
}

export interface Name extends Range {
  kind: 'name';
  name: string;
}

/** `of[key]`, or `of.key`, whose key is a literal. */
export interface Access extends Range {
  kind: 'access';
  of: Syntax;
  key: Syntax;
}

/** `of[*]` or `of.*`, and the keys that are then taken from each element. */
export interface Splat extends Range {
  kind: 'splat';
  of: Syntax;
  keys: readonly (Syntax | '*')[];
}

export interface Call extends Range {
  kind: 'call';
  name: string;
  args: readonly Syntax[];
  /** Its last argument is followed by `...`. */
  isSpread: boolean;
}

export interface Loop {
  keyName?: string;
  valueName: string;
  collection: Syntax;
}

/** It makes an object when it has a `key`. */
export interface For extends Range, Loop {
  kind: 'for';
  key?: Syntax;
  value: Syntax;
  condition?: Syntax;
  isGrouped: boolean;
}

export interface Conditional extends Range {
  kind: 'conditional';
  condition: Syntax;
  whenTrue: Syntax;
  whenFalse: Syntax;
}

export interface Operation extends Range {
  kind: 'operation';
  operator: string;
  operands: readonly Syntax[];
}

export interface Parentheses extends Range {
  kind: 'parentheses';
  inner: Syntax;
}
