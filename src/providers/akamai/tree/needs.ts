// Which changes in a tree cannot be undone without which others.

import { quoted } from '../../../core/text/words.ts';
import { canonicalJson } from '../../../core/value/json.ts';
import { isWithin, type Value } from '../../../core/value/value.ts';
import type { Change } from './diff.ts';
import { isRule, type Node, subtree } from './nodes.ts';

export interface Need {
  change: Change;
  because: string;
}

/** What else must be undone along with `change`. None of it deletes anything. */
export function needsOf(change: Change, all: readonly Change[]): Need[] {
  const node = change.undo === 'delete' ? change.live : change.state;
  const name = `${nounFor(node)} ${quoted(node.key || 'default')}`;
  const doomed = new Set<Node>(change.undo === 'delete' && isRule(change.live) ? subtree(change.live) : []);
  const used = wordsIn(change.difference.state);
  return all.flatMap((other): Need[] => {
    if (other === change || other.undo !== 'place') return [];
    const { kind, path } = other.difference;
    const placed = other.live ? [other.live] : other.survivors.map(([, live]) => live);
    if (placed.some((rule) => doomed.has(rule)))
      return [{ change: other, because: `${name} holds a rule that belongs here, and would take it along` }];
    if (kind !== 'removed') return [];
    if (isVariable(other.state))
      return used.has(other.state.name) ? [{ change: other, because: `${name} uses it` }] : [];
    return isRule(other.state) && isWithin(change.difference.path, path)
      ? [{ change: other, because: `${name} belongs under it` }]
      : [];
  });
}

/** Where undoing `change` deletes a variable: the changes whose live side uses it. */
export function usersOf(change: Change, all: readonly Change[]): Change[] {
  if (change.undo !== 'delete' || !isVariable(change.live)) return [];
  return all.filter((other) => other !== change && wordsIn(other.difference.live).has(change.live.name));
}

/** A variable is named in options of its own, and inside any text as `{{user.PMUSER_NAME}}`. */
function wordsIn(value: Value | undefined): Set<string> {
  return new Set(canonicalJson(value ?? '').match(/\w+/g));
}

function isVariable({ place }: Node): boolean {
  return place.at(-1)?.[0] === 'variables';
}

function nounFor({ place }: Node): string {
  const nouns = { children: 'rule', behaviors: 'behavior', criteria: 'criterion', variables: 'variable' };
  return nouns[place.at(-1)?.[0] ?? 'children'];
}
