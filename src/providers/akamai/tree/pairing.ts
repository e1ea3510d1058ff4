// Names are not keys in a rule tree, so siblings are paired by the strongest evidence first.
import { groupBy } from '../../../core/collections.ts';
import { canonicalJson } from '../../../core/value/json.ts';
import { isSameValue, valueAt } from '../../../core/value/value.ts';
import { identity, isRule, type Node, type RuleNode, subtree } from './nodes.ts';

/** Below this, two rules with different names are two rules, and not one that was renamed. */
const RENAME_LIKENESS = 0.6;

/** What tells apart behaviors of the same name: the header or variable that each acts on. */
const SUBJECT_OPTION = /^(action|variableName|headerName|cookieName|parameterName)$|HeaderName$/;

export interface Pairing<T> {
  /** Each state node's live partner. */
  partners: Map<T, T>;
  removed: T[];
  added: T[];
}

type Evidence = (node: Node) => string | undefined;

/** `untouched` has the state nodes that were found to be the same throughout. */
export function pairSiblings<T extends Node>(
  state: readonly T[],
  live: readonly T[],
): Pairing<T> & { untouched: Set<T> } {
  const pairing: Pairing<T> = { partners: new Map(), removed: [...state], added: [...live] };
  pairUntouched(pairing);
  const untouched = new Set(pairing.partners.keys());
  if (pairing.removed.length === 0 || pairing.added.length === 0) return { ...pairing, untouched };
  for (const evidence of [uuid, identity, subject]) pairBy(pairing, evidence);
  pairByLikeness(pairing, (a, b) => (a.name === b.name ? 1 + likeness(a, b) : 0));
  if (state.some(isRule))
    pairByLikeness(pairing, (a, b) => (a.content() === b.content() ? 2 : likeness(a, b)), RENAME_LIKENESS);
  return { ...pairing, untouched };
}

/** Rules that left one parent and turned up under another, even one that only one side has. */
export function pairAcrossParents(removed: readonly RuleNode[], added: readonly RuleNode[]): Map<RuleNode, RuleNode> {
  const candidates = removed.flatMap(subtree);
  const pairing: Pairing<RuleNode> = { partners: new Map(), removed: candidates, added: added.flatMap(subtree) };
  for (const evidence of [uuid, identity]) pairBy(pairing, evidence);
  pairByLikeness(pairing, (a, b) => (a.name === b.name ? likeness(a, b) : 0), RENAME_LIKENESS);

  // A rule takes all below it along, so no pair may lie inside another, on either side.
  const outermost = new Map<RuleNode, RuleNode>();
  const covered = new Set<RuleNode>();
  for (const state of candidates) {
    const live = pairing.partners.get(state);
    const both = live ? [...subtree(state), ...subtree(live)] : [];
    if (!live || both.some((rule) => covered.has(rule))) continue;
    outermost.set(state, live);
    for (const rule of both) covered.add(rule);
  }
  return outermost;
}

function uuid(node: Node): string | undefined {
  const value = valueAt(node.fields, '(uuid)');
  return value === undefined ? undefined : (isRule(node) ? '' : node.name) + canonicalJson(value);
}

function subject(node: Node): string {
  const marks = isRule(node)
    ? node.criteria.map(identity).sort()
    : Object.entries(node.fields.entries)
        .filter(([option]) => SUBJECT_OPTION.test(option))
        .sort();
  return node.name + canonicalJson(marks);
}

/** Most nodes are as they were and have no namesake, which is far cheaper to see than any other evidence. */
function pairUntouched<T extends Node>(pairing: Pairing<T>): void {
  const candidates = groupBy(pairing.added, ({ name }) => name);
  for (const [name, [node, namesake]] of groupBy(pairing.removed, ({ name }) => name)) {
    const [other, rival] = candidates.get(name) ?? [];
    if (node && other && !namesake && !rival && isSameValue(node.value, other.value)) pairing.partners.set(node, other);
  }
  dropPaired(pairing);
}

/** Pairs nodes with the same evidence: in order if they are the same throughout, and otherwise only where it is unambiguous. */
function pairBy<T extends Node>(pairing: Pairing<T>, evidence: Evidence): void {
  const keyOf = (node: T): string => evidence(node) ?? '';
  const candidates = groupBy(pairing.added, keyOf);
  for (const [key, nodes] of groupBy(pairing.removed, keyOf)) {
    const others = candidates.get(key) ?? [];
    if (key === '' || (evidence !== identity && (nodes.length > 1 || others.length > 1))) continue;
    for (const [index, node] of nodes.entries()) {
      const other = others[index];
      if (other) pairing.partners.set(node, other);
    }
  }
  dropPaired(pairing);
}

function pairByLikeness<T extends Node>(pairing: Pairing<T>, score: (a: T, b: T) => number, least = 1): void {
  const scored = pairing.removed.flatMap((state) =>
    pairing.added.map((live) => ({ state, live, score: score(state, live) })).filter((pair) => pair.score >= least),
  );
  const taken = new Set<T>();
  for (const { state, live } of scored.sort((a, b) => b.score - a.score)) {
    if (pairing.partners.has(state) || taken.has(live)) continue;
    pairing.partners.set(state, live);
    taken.add(live);
  }
  dropPaired(pairing);
}

function dropPaired<T>(pairing: Pairing<T>): void {
  const taken = new Set(pairing.partners.values());
  pairing.removed = pairing.removed.filter((node) => !pairing.partners.has(node));
  pairing.added = pairing.added.filter((node) => !taken.has(node));
}

/** The share of their traits that two nodes have in common. */
function likeness(a: Node, b: Node): number {
  const [ours, theirs] = [a.traits(), b.traits()];
  let shared = 0;
  for (const trait of ours) if (theirs.has(trait)) shared++;
  return shared / (ours.size + theirs.size - shared || 1);
}

/** The longest run of `items` whose positions rise. The rest are the ones that moved. */
export function longestInOrder<T>(items: readonly T[], positionOf: (item: T) => number): Set<T> {
  interface Link {
    item: T;
    previous?: Link;
  }
  const tails: Link[] = [];
  for (const item of items) {
    const length = tails.findLastIndex((tail) => positionOf(tail.item) < positionOf(item)) + 1;
    tails[length] = { item, previous: tails[length - 1] };
  }
  const run = new Set<T>();
  for (let link = tails.at(-1); link; link = link.previous) run.add(link.item);
  return run;
}
