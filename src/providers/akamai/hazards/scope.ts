// Which requests a rule applies to, as far as its criteria can be compared.

import { type Group, group, isSameValue, isSet, textAt, valueAt } from '../../../core/value/value.ts';
import type { Node, RuleNode } from '../tree/nodes.ts';
import { isCosmetic } from '../tree/read.ts';

/** A request is in it if it meets one criterion of every list. */
export type Scope = readonly (readonly Node[])[];

export function scopeOf({ criteria, fields }: RuleNode): Scope {
  const isAny = textAt(fields, 'criteriaMustSatisfy') === 'any' && criteria.length > 0;
  return isAny ? [criteria] : criteria.map((criterion) => [criterion]);
}

/** Whether every request in `inner` is sure to be in `outer`. */
export function covers(outer: Scope, inner: Scope): boolean {
  return outer.every((wanted) => inner.some((met) => met.every((one) => wanted.some((other) => implies(one, other)))));
}

function implies(met: Node, wanted: Node): boolean {
  if (met.name !== wanted.name) return false;
  const [some, others] = [valueAt(met.fields, 'values'), valueAt(wanted.fields, 'values')];
  if (!isSet(some) || !isSet(others)) return met.content() === wanted.content();
  if (!isSameValue(optionsOf(met), optionsOf(wanted))) return false;
  const isNegated = textAt(met.fields, 'matchOperator')?.includes('NOT');
  const [fewer, more] = isNegated ? [others, new Set(some.members)] : [some, new Set(others.members)];
  return fewer.members.every((member) => more.has(member));
}

function optionsOf({ fields }: Node): Group {
  return group(Object.entries(fields.entries).filter(([key]) => key !== 'values' && !isCosmetic(key)));
}
