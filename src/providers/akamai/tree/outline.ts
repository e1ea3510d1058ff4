// What the tree view shows, and the counts that say how much of a tree is gone.

import type { Difference } from '../../../core/diff/difference.ts';
import type { Branch, Comparison } from '../../../core/diff/report.ts';
import { count } from '../../../core/text/words.ts';
import { type Group, isGroup, type Value, valueAt } from '../../../core/value/value.ts';
import type { MergedRule, TreeDiff } from './diff.ts';
import { type RuleNode, ruleNode, subtree } from './nodes.ts';

export interface Tally {
  rules: number;
  behaviors: number;
}

export function describeTally({ rules, behaviors }: Tally): string {
  return [rules > 0 && count(rules, 'rule'), behaviors > 0 && count(behaviors, 'behavior')]
    .filter(Boolean)
    .join(' and ');
}

/** How many rules and behaviors the differences of one kind hold, with all that is below them. */
export function tally(differences: readonly Difference[], kind: 'removed' | 'added'): Tally {
  const whole = differences.flatMap(({ path, state, live, kind: its }) => {
    const value = state ?? live;
    return its === kind && path[0] === 'rules' && isGroup(value) ? [{ path, value }] : [];
  });
  const rules = whole.filter(({ value }) => isRuleValue(value)).flatMap(({ value }) => subtree(ruleNode(value)));
  const single = whole.filter(({ path, value }) => !isRuleValue(value) && path.at(-2) === 'behaviors');
  return {
    rules: rules.length,
    behaviors: rules.reduce((sum, { behaviors }) => sum + behaviors.length, single.length),
  };
}

export function isRuleValue(value: Group): boolean {
  return value.order !== undefined && isGroup(valueAt(value, 'behaviors'));
}

/** Not counting the default rule, which is always there. */
export function ruleCount(tree: Value | undefined): number {
  const children = isGroup(tree) ? (tree.order ?? []) : [];
  return children.reduce((sum, key) => sum + 1 + ruleCount(valueAt(tree, key)), 0);
}

export function outlineOf({ root, changes }: TreeDiff): Comparison['tree'] {
  const differences = changes.map(({ difference }) => difference);
  const isWhole = ({ kind, path, state, live }: Difference): boolean => {
    const value = state ?? live;
    return kind !== 'changed' && isGroup(value) && (isRuleValue(value) || path.at(-2) === 'behaviors');
  };
  const moves = differences.filter(({ kind }) => kind === 'moved').length;
  const others = differences.length - moves - differences.filter(isWhole).length;
  const [lost, gained] = [describeTally(tally(differences, 'removed')), describeTally(tally(differences, 'added'))];
  const parts = [
    lost && `${lost} lost`,
    gained && `${gained} added`,
    moves > 0 && `${moves} moved`,
    others > 0 && `${count(others, 'setting')} changed`,
  ];

  return { root: branchOf(root), summary: parts.filter(Boolean).join(', ') };
}

function branchOf({ path, state, live, hasMoved, isEdited, children }: MergedRule): Branch {
  const rule = live ?? state;
  const status = !live ? 'removed' : !state ? 'added' : hasMoved ? 'moved' : isEdited ? 'changed' : 'same';
  return { path, status, detail: rule ? detailOf(rule) : '', children: children.map(branchOf) };
}

function detailOf({ behaviors, criteria }: RuleNode): string {
  const matches = criteria.length === 1 ? '1 criterion' : `${criteria.length} criteria`;
  return [behaviors.length > 0 && count(behaviors.length, 'behavior'), criteria.length > 0 && matches]
    .filter(Boolean)
    .join(', ');
}
