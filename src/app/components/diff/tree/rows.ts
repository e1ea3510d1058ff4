// Turns a tree and its differences into the flat list of lines that is on show. Only those are ever rendered.
import { groupBy } from '../../../../core/collections.ts';
import type { Difference } from '../../../../core/diff/difference.ts';
import type { Branch } from '../../../../core/diff/report.ts';
import type { Path } from '../../../../core/value/value.ts';
import { rowOf, textOfRow } from '../rows.ts';

export interface Node {
  key: string;
  branch: Branch;
  /** The difference that adds or removes it with all that it holds. */
  whole?: Difference;
  /** Its other differences, without those of its children. */
  own: Difference[];
  /** How many differences there are in it and below it. */
  changes: number;
  /** How many branches there are below it. */
  descendants: number;
  children: Node[];
}

export type TreeRow = { key: string; depth: number } & (
  | { kind: 'branch'; node: Node; isOpen: boolean }
  | { kind: 'run'; length: number; isOpen: boolean }
  | { kind: 'difference'; node: Node; difference: Difference }
);

function keyOf(path: Path): string {
  return JSON.stringify(path);
}

function keysIn({ path, children }: Branch): string[] {
  return [keyOf(path), ...children.flatMap(keysIn)];
}

/** Gives each difference to the deepest branch whose path it starts with. */
export function placeIn(root: Branch, differences: readonly Difference[]): { root: Node; outside: Difference[] } {
  const keys = new Set(keysIn(root));
  const byOwner = groupBy(differences, ({ path }) => {
    const prefixes = path.map((_, index) => keyOf(path.slice(0, index + 1)));
    return prefixes.findLast((prefix) => keys.has(prefix)) ?? '';
  });
  const grow = (branch: Branch): Node => {
    const key = keyOf(branch.path);
    const all = byOwner.get(key) ?? [];
    const whole = all.find(({ path, kind }) => keyOf(path) === key && (kind === 'added' || kind === 'removed'));
    const children = branch.children.map(grow);
    return {
      key,
      branch,
      whole,
      own: all.filter((difference) => difference !== whole),
      changes: children.reduce((sum, child) => sum + child.changes, all.length),
      descendants: children.reduce((sum, child) => sum + child.descendants, children.length),
      children,
    };
  };
  return { root: grow(root), outside: byOwner.get('') ?? [] };
}

export function isRename({ branch }: Node, { path, kind }: Difference): boolean {
  return kind === 'changed' && path.length === branch.path.length + 1 && path.at(-1) === 'name';
}

/** The difference that a line shows, if it shows one. */
export function differencesOn(row: TreeRow): Difference[] {
  if (row.kind === 'difference') return [row.difference];
  return row.kind === 'branch' && row.node.whole ? [row.node.whole] : [];
}

/** What finding a line looks in. */
export function textOf(row: TreeRow): string {
  if (row.kind === 'run') return '';
  if (row.kind === 'difference') return textOfRow(rowOf(row.difference));
  return row.node.whole ? textOfRow(rowOf(row.node.whole)) : row.node.branch.path.join(' ');
}

/** `choices` holds the lines that a person opened or closed. Of the rest, those that lead to a change are open. */
export function rowsOf(node: Node, choices: ReadonlyMap<string, boolean>, depth = 0): TreeRow[] {
  const { key, whole, own, changes } = node;
  const isOpen = choices.get(key) ?? (changes > 0 && !whole);
  const line: TreeRow = { kind: 'branch', key, depth, node, isOpen };
  // What came or went whole is shown once, by its value. A branch that moved into it or out of it is a change still.
  if (whole)
    return [
      line,
      ...node.children.filter((child) => child.changes > 0).flatMap((child) => rowsOf(child, choices, depth + 1)),
    ];
  if (!isOpen) return [line];
  const differences = own.map(
    (difference): TreeRow => ({
      kind: 'difference',
      key: `${difference.kind}${keyOf(difference.path)}`,
      depth: depth + 1,
      node,
      difference,
    }),
  );
  const children = runsOf(node.children).flatMap((run): TreeRow[] => {
    const members = (): TreeRow[] => run.flatMap((child) => rowsOf(child, choices, depth + 1));
    if (run.length === 1 || changes === 0) return members();
    const runKey = `run${run[0]?.key}`;
    const isRunOpen = choices.get(runKey) ?? false;
    return [
      { kind: 'run', key: runKey, depth: depth + 1, length: run.length, isOpen: isRunOpen },
      ...(isRunOpen ? members() : []),
    ];
  });
  return [line, ...differences, ...children];
}

/** Neighbours with no change go together; every other branch stands alone. */
function runsOf(nodes: readonly Node[]): Node[][] {
  const runs: Node[][] = [];
  for (const node of nodes) {
    const last = runs.at(-1);
    if (node.changes === 0 && last?.[0]?.changes === 0) last.push(node);
    else runs.push([node]);
  }
  return runs;
}
