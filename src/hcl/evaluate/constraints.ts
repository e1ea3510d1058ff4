import { failureAt } from '../parse/location.ts';
import type { Syntax } from '../parse/syntax.ts';
import { ANY, type Type } from './convert.ts';
import { evaluate } from './evaluate.ts';
import type { Scope } from './scope.ts';
import type { Traced } from './traced.ts';
import { computed, scalar } from './values.ts';

/** Reads a variable's `type`. */
export function typeOf(node: Syntax, scope: Scope): Type {
  if (node.kind === 'parentheses') return typeOf(node.inner, scope);
  const name = node.kind === 'name' || node.kind === 'call' ? node.name : undefined;
  const inner = node.kind === 'call' ? node.args[0] : undefined;
  if (name === 'any' || name === 'string' || name === 'number' || name === 'bool') return { kind: name };
  if (name === 'list' || name === 'set' || name === 'map')
    return { kind: name, element: inner ? typeOf(inner, scope) : ANY };
  if (name === 'tuple' && inner?.kind === 'tuple')
    return { kind: name, elements: inner.items.map((item) => typeOf(item, scope)) };
  if (name === 'object' && inner?.kind === 'object') {
    const attributes = inner.items.map(
      ({ key, value }) => [key.kind === 'literal' ? String(key.value) : '', attributeOf(value, scope)] as const,
    );
    return { kind: name, attributes: new Map(attributes) };
  }
  throw failureAt(node, 'this is not a type');
}

function attributeOf(node: Syntax, scope: Scope): { type: Type; fallback?: Traced } {
  const [type, fallback] = node.kind === 'call' && node.name === 'optional' ? node.args : [];
  if (!type) return { type: typeOf(node, scope) };
  return {
    type: typeOf(type, scope),
    fallback: fallback ? evaluate(fallback, scope) : scalar(null, computed(node, 'optional')),
  };
}
