import type { Severity } from '../../../core/diff/severity.ts';
import { identity, isRule, type Node } from './nodes.ts';

/** Behaviors that decide where traffic goes or who gets in. */
const WEIGHTY =
  /^(origin|siteShield|denyAccess|redirect|advanced|include|allow[A-Z]|verify|auth|g2o|webApplicationFirewall|httpStrict)/;

export function severityOf({ list, name }: Node): Severity {
  return list === 'children' || list === 'criteria' || WEIGHTY.test(name) ? 'high' : 'medium';
}

/** Of two rules that apply, the later wins. Behaviors interact like that only with their namesakes, and through variables. */
export function moveSeverity(node: Node, siblings: readonly Node[]): Severity {
  const hasRival = siblings.some(
    (other) => other.name === 'setVariable' || (other.name === node.name && identity(other) !== identity(node)),
  );
  return isRule(node) || hasRival ? 'medium' : 'low';
}
