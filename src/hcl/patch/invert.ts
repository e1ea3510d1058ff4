// Working back from what a dynamic block or a `for` expression should make to the element that it must be given.
// Parts that do not use the element are passed over: verification finds out whether they fit.
import { attribute, type Expression, is, list, type Mapping, mapping } from '../../core/codegen/syntax.ts';
import { attributeIn, nestedType } from '../evaluate/blocks.ts';
import type { Dynamic } from '../evaluate/traced.ts';
import type { Access, Block, Body, Call, For, Syntax, Template } from '../parse/syntax.ts';
import { blocksOf, itemsOf, membersOf, merged } from './expressions.ts';

export interface Element {
  key?: string | number | boolean;
  value?: Expression;
}

/** Takes a reference apart, if it is one to the element: `value` or `key`, then the names inside. */
type Resolve = (names: readonly string[]) => readonly string[] | undefined;

export function elementForBlock(
  { content, iterator }: Pick<Dynamic, 'content' | 'iterator'>,
  block: Mapping,
): Element | undefined {
  const solver = new Solver(([name, ...path]) => (name === iterator && path.length > 0 ? path : undefined));
  solver.body(content.body, block);
  return solver.element();
}

export function elementForLoop(loop: For, name: string | undefined, value: Expression): Element | undefined {
  const solver = new Solver(([first, ...path]) =>
    first === loop.valueName ? ['value', ...path] : first === loop.keyName ? ['key'] : undefined,
  );
  if (loop.key && name !== undefined) solver.expression(loop.key, name);
  solver.expression(loop.value, value);
  return loop.isGrouped ? undefined : solver.element();
}

const CONVERSIONS = ['tostring', 'tonumber', 'tobool', 'tolist', 'toset', 'tomap'];

class Solver {
  readonly #resolve: Resolve;
  readonly #found: Mapping[] = [];
  /** The pieces of a text that `split` takes apart, by the syntax of that text. */
  readonly #splits = new Map<string, { of: Syntax; separator: string; pieces: string[] }>();

  constructor(resolve: Resolve) {
    this.#resolve = resolve;
  }

  element(): Element | undefined {
    for (const { of, separator, pieces } of this.#splits.values()) this.expression(of, pieces.join(separator));
    const found = merged(this.#found);
    if (!is('mapping', found)) return undefined;
    const [key, value] = ['key', 'value'].map((name) => membersOf(found).get(name)?.value);
    return { key: typeof key === 'object' ? undefined : key, value };
  }

  body({ attributes, blocks }: Body, wanted: Mapping): void {
    const members = membersOf(wanted);
    for (const { name, value } of attributes) {
      const member = members.get(name);
      if (member) this.expression(value, member.value, member.isDefault);
    }
    for (const block of blocks) {
      const isDynamic = block.type === 'dynamic';
      const member = members.get(nestedType(block));
      const made = member ? blocksOf(member.value).filter((one) => is('mapping', one)) : [];
      if (isDynamic) this.#dynamic(block, made);
      else if (made[0]) this.body(block.body, made[0]);
    }
  }

  expression(syntax: Syntax, wanted: Expression, isDefault = false): void {
    const names = namesIn(syntax);
    const path = names && this.#resolve(names);
    if (path) {
      const [name = '', ...inside] = path;
      this.#found.push(
        mapping([
          attribute(
            name,
            inside.reduceRight((value, key) => mapping([attribute(key, value)]), wanted),
          ),
        ]),
      );
    } else if (syntax.kind === 'parentheses') this.expression(syntax.inner, wanted, isDefault);
    else if (syntax.kind === 'call') this.#call(syntax, wanted, isDefault);
    else if (syntax.kind === 'access') this.#piece(syntax, wanted);
    else if (syntax.kind === 'template') this.#template(syntax, wanted);
    else if (syntax.kind === 'tuple' && is('list', wanted)) {
      for (const [index, item] of itemsOf(wanted).entries())
        if (syntax.items[index]) this.expression(syntax.items[index], item);
    } else if (syntax.kind === 'object' && is('mapping', wanted)) {
      for (const { key, value } of syntax.items) {
        const member = key.kind === 'literal' ? membersOf(wanted).get(String(key.value)) : undefined;
        if (member) this.expression(value, member.value, member.isDefault);
      }
    }
  }

  #call({ name, args }: Call, wanted: Expression, isDefault: boolean): void {
    const [first, second] = args;
    const fallback = args.at(-1);
    if (!first) return;
    if (CONVERSIONS.includes(name)) this.expression(first, wanted, isDefault);
    // What the fallback gives need not be written.
    if (
      args.length > 1 &&
      fallback?.kind === 'literal' &&
      (fallback.value === wanted || (fallback.value === null && isDefault))
    )
      return;
    if (name === 'try' || name === 'coalesce') this.expression(first, wanted);
    if (name === 'lookup' && second) this.expression({ ...first, kind: 'access', of: first, key: second }, wanted);
    if (name === 'jsonencode' && is('json', wanted)) this.expression(first, wanted.document);
    if (name === 'join' && first.kind === 'literal' && second && typeof wanted === 'string')
      this.expression(second, list(wanted.split(String(first.value))));
  }

  #piece({ of, key }: Access, wanted: Expression): void {
    const [separator, text] = of.kind === 'call' && of.name === 'split' ? of.args : [];
    const index = key.kind === 'literal' ? Number(key.value) : Number.NaN;
    if (separator?.kind !== 'literal' || !text || !(index < 100) || typeof wanted === 'object' || wanted === '') return;
    const source = text.file.text.slice(text.start, text.end);
    const split = this.#splits.get(source) ?? { of: text, separator: String(separator.value), pieces: [] };
    split.pieces[index] = String(wanted);
    this.#splits.set(source, split);
  }

  /** With two interpolations, nothing says where the one ends. */
  #template({ parts }: Template, wanted: Expression): void {
    const [only, ...more] = parts.filter((part) => part.kind !== 'text');
    if (only?.kind !== 'interpolation' || more.length > 0 || typeof wanted !== 'string') return;
    const [head = '', tail = ''] = [parts[0], parts.at(-1)].map((part) => (part?.kind === 'text' ? part.text : ''));
    if (wanted.startsWith(head) && wanted.endsWith(tail))
      this.expression(only.value, wanted.slice(head.length, wanted.length - tail.length));
  }

  #dynamic(block: Block, made: readonly Mapping[]): void {
    const [collection, named] = [attributeIn(block, 'for_each'), attributeIn(block, 'iterator')];
    const content = block.body.blocks.find(({ type }) => type === 'content');
    if (!collection || !content || (made.length === 0 && collection.kind === 'call')) return;
    const iterator = named?.kind === 'name' ? named.name : nestedType(block);
    const elements = made.map((one) => elementForBlock({ content, iterator }, one) ?? {});
    const isMap = elements.length > 0 && elements.every(({ key }) => typeof key === 'string');
    const values = elements.map(({ key, value = mapping([]) }) => attribute(String(key), value));
    this.expression(collection, isMap ? mapping(values) : list(values.map(({ value }) => value)));
  }
}

/** `a.b["c"]` as its three names. */
function namesIn(syntax: Syntax): string[] | undefined {
  if (syntax.kind === 'name') return [syntax.name];
  if (syntax.kind !== 'access' || syntax.key.kind !== 'literal' || typeof syntax.key.value !== 'string')
    return undefined;
  const outer = namesIn(syntax.of);
  return outer && [...outer, syntax.key.value];
}
