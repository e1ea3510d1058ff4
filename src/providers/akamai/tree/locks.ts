// Akamai refuses a write that adds, changes, moves or removes a read-only element.
import { valueAt } from '../../../core/value/value.ts';
import type { Change, TreeDiff } from './diff.ts';
import { isRule, type Node, type RuleNode, subtree } from './nodes.ts';

const ADVANCED = ['advanced', 'matchAdvanced'];

/** The changes that cannot be undone without touching one. */
export function lockedChanges({ root, changes }: TreeDiff): Set<Change> {
  const locked = new Set([root.state, root.live].flatMap((side) => (side ? subtree(side) : [])).flatMap(lockedIn));
  const holdsLocked = (node: Node): boolean =>
    isRule(node)
      ? subtree(node).some((rule) => lockedIn(rule).length > 0 || valueAt(rule.fields, 'advancedOverride'))
      : locked.has(node);
  const isLocked = (change: Change): boolean => {
    if (change.undo === 'delete') return holdsLocked(change.live);
    if (change.undo === 'set')
      return isRule(change.live) ? change.keys[0] === 'advancedOverride' : locked.has(change.live);
    const isCriterion = change.state.list === 'criteria';
    return holdsLocked(change.live ?? change.state) || (isCriterion && hasLockedCriteria(change.parent));
  };
  return new Set(changes.filter(isLocked));
}

function lockedIn(rule: RuleNode): Node[] {
  const isReadOnly = ({ name, fields }: Node): boolean =>
    ADVANCED.includes(name) || valueAt(fields, '(locked)') !== undefined;
  const criteria = hasLockedCriteria(rule) ? rule.criteria : rule.criteria.filter(isReadOnly);
  return [...criteria, ...rule.behaviors.filter(isReadOnly)];
}

function hasLockedCriteria({ fields }: RuleNode): boolean {
  return valueAt(fields, '(criteriaLocked)') !== undefined;
}
