// The grammar's nodes as expressions. It nests chained conditionals the wrong way round, so operators are regrouped here.
import { MAX_DEPTH } from '../limits.ts';
import { childOf, childrenOf, NOT_HCL, type Node, span, textOf } from './concrete-tree.ts';
import { failureAt } from './location.ts';
import type { For, Literal, ObjectItem, Range, Splat, Syntax } from './syntax.ts';
import { loopOf, templateOf, unquoted } from './templates.ts';

const GROUPS = new Set([
  'expression',
  'conditional',
  'operation',
  'unary_operation',
  'binary_operation',
  'index',
  'splat',
  'attr_splat',
  'full_splat',
]);
const LOOSEST_FIRST = [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']];
const PRECEDENCE = new Map(
  LOOSEST_FIRST.flatMap((operators, level) => operators.map((each) => [each, level] as const)),
);

export function expressionOf(node: Node): Syntax {
  return new Terms(node).conditional();
}

function flatten(node: Node, into: Node[]): Node[] {
  if (!GROUPS.has(node.type)) into.push(node);
  else for (const child of node.children) flatten(child, into);
  return into;
}

/** The terms and operators of one expression, read from left to right. */
class Terms {
  readonly #whole: Node;
  readonly #nodes: Node[];
  #next = 0;

  constructor(whole: Node) {
    this.#whole = whole;
    this.#nodes = flatten(whole, []);
  }

  conditional(): Syntax {
    const condition = this.#binary(0);
    if (this.#type !== '?') return condition;
    this.#take();
    const whenTrue = this.conditional();
    this.#take();
    const whenFalse = this.conditional();
    return { kind: 'conditional', ...span(condition, whenFalse), condition, whenTrue, whenFalse };
  }

  get #type(): string {
    return this.#nodes[this.#next]?.type ?? '';
  }

  #take(): Node {
    const node = this.#nodes[this.#next++];
    if (!node) throw failureAt(this.#whole, NOT_HCL);
    return node;
  }

  #binary(loosest: number): Syntax {
    let left = this.#unary();
    for (;;) {
      const level = PRECEDENCE.get(this.#type) ?? -1;
      if (level < loosest) return left;
      const operator = this.#take().type;
      const right = this.#binary(level + 1);
      left = { kind: 'operation', ...span(left, right), operator, operands: [left, right] };
    }
  }

  #unary(): Syntax {
    const first = this.#take();
    if (first.type === '(') {
      const inner = this.conditional();
      return this.#accesses({ kind: 'parentheses', ...span(first, this.#take()), inner });
    }
    if (first.type !== '-' && first.type !== '!') return this.#accesses(termOf(first));
    const operand = this.#unary();
    const range = span(first, operand);
    if (first.type === '-' && operand.kind === 'literal' && typeof operand.value === 'number') {
      return literal(range, 0 - operand.value);
    }
    return { kind: 'operation', ...range, operator: first.type, operands: [operand] };
  }

  #accesses(term: Syntax): Syntax {
    let of = term;
    for (let count = 0; count < MAX_DEPTH; count++) {
      if (this.#type === '[*]' || this.#type === '.*') of = this.#splat(of);
      else if (isKey(this.#type)) {
        const node = this.#take();
        of = { kind: 'access', ...span(of, node), of, key: keyOf(node) };
      } else return of;
    }
    throw failureAt(term, `this is nested deeper than the limit of ${MAX_DEPTH} levels`);
  }

  /** After the older `.*`, a bracket indexes the result and not each element. */
  #splat(of: Syntax): Splat {
    let last = this.#take();
    const isFull = last.type === '[*]';
    const keys: Splat['keys'][number][] = [];
    while (isFull ? isKey(this.#type) || this.#type === '[*]' : isKey(this.#type) && this.#type !== 'new_index') {
      last = this.#take();
      keys.push(last.type === '[*]' ? '*' : keyOf(last));
    }
    return { kind: 'splat', ...span(of, last), of, keys };
  }
}

function isKey(type: string): boolean {
  return type === 'get_attr' || type === 'new_index' || type === 'legacy_index';
}

function keyOf(node: Node): Syntax {
  if (node.type === 'new_index') return expressionOf(childOf(node, 'expression'));
  if (node.type === 'legacy_index') return literal(node, Number(textOf(node).slice(1)));
  const name = childOf(node, 'identifier');
  return literal(name, textOf(name));
}

function literal({ file, start, end }: Range, value: Literal['value']): Literal {
  return { kind: 'literal', file, start, end, value };
}

function termOf(node: Node): Syntax {
  const range = span(node, node);
  const expressions = (parent: Node): Syntax[] => childrenOf(parent, 'expression').map(expressionOf);
  switch (node.type) {
    case 'literal_value':
      return literal(node, literalValue(node));
    case 'variable_expr':
      return { kind: 'name', ...range, name: textOf(node) };
    case 'collection_value':
    case 'template_expr':
    case 'for_expr':
      if (!node.children[0]) break;
      return termOf(node.children[0]);
    case 'tuple':
      return { kind: 'tuple', ...range, items: expressions(node) };
    case 'object':
      return { kind: 'object', ...range, items: itemsOf(node) };
    case 'quoted_template':
    case 'heredoc_template':
      return templateOf(node, expressionOf);
    case 'for_tuple_expr':
    case 'for_object_expr':
      return forOf(node);
    case 'function_call': {
      const [list] = childrenOf(node, 'function_arguments');
      const name = textOf(childOf(node, 'identifier'));
      const isSpread = list?.children.at(-1)?.type === 'ellipsis';
      return { kind: 'call', ...range, name, args: list ? expressions(list) : [], isSpread };
    }
  }
  throw failureAt(node, NOT_HCL);
}

function literalValue(node: Node): Literal['value'] {
  const text = textOf(node);
  if (text.startsWith('"')) return unquoted(node);
  if (text === 'null') return null;
  if (text === 'true' || text === 'false') return text === 'true';
  if (text.startsWith('0x')) throw failureAt(node, NOT_HCL);
  return Number(text);
}

function itemsOf(object: Node): ObjectItem[] {
  return childrenOf(object, 'object_elem').map((node, index, all) => {
    const before = all[index - 1];
    if (before && !/[,\n]/.test(node.file.text.slice(before.end, node.start))) {
      throw failureAt(node, 'the items of an object need a comma or a new line between them');
    }
    const key = expressionOf(childOf(node, 'expression'));
    const value = expressionOf(childOf(node, 'expression', 1));
    const isWord = key.kind === 'name' || (key.kind === 'literal' && key.value === null);
    return { ...span(key, value), key: isWord ? literal(key, textOf(key)) : key, value };
  });
}

function forOf(node: Node): For {
  const [condition] = childrenOf(node, 'for_cond');
  return {
    kind: 'for',
    ...span(node, node),
    ...loopOf(childOf(node, 'for_intro'), expressionOf),
    key: node.type === 'for_object_expr' ? expressionOf(childOf(node, 'expression')) : undefined,
    value: expressionOf(childOf(node, 'expression', -1)),
    condition: condition && expressionOf(childOf(condition, 'expression')),
    isGrouped: childrenOf(node, 'ellipsis').length > 0,
  };
}
