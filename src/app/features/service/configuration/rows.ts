// Which of the tree's nodes are on the screen, given the search and what has been folded or unfolded.
import { readableText } from '../../../../core/value/value.ts';
import { isMember, type TreeNode } from './tree.ts';

/** With more resources than this, only those that differ start unfolded. */
const FEW_RESOURCES = 3;
/** With more matches than this, they start folded. */
const FEW_MATCHES = 5;

export interface Found {
  matches: ReadonlySet<TreeNode>;
  /** The nodes that have a match below them. */
  holders: ReadonlySet<TreeNode>;
}

export interface Row {
  /** The same after a later scan. */
  id: string;
  node: TreeNode;
  depth: number;
  isOpen: boolean;
  isMatch: boolean;
}

/**
 * A node matches when each word is in its name, its value or a name above it, and one of them is in the node itself.
 * So "east weight" finds the weight of the backend east. Undefined when nothing is asked.
 */
export function search(
  roots: readonly TreeNode[],
  words: readonly string[],
  onlyDifferences: boolean,
): Found | undefined {
  if (words.length === 0 && !onlyDifferences) return undefined;
  const [matches, holders] = [new Set<TreeNode>(), new Set<TreeNode>()];
  const visit = (node: TreeNode, missing: readonly string[], isInDifference: boolean): boolean => {
    const text = words.length > 0 ? textOf(node) : '';
    const left = missing.filter((word) => !text.includes(word));
    const differs = isInDifference || isDifferent(node);
    const isMatch =
      words.length === 0
        ? isDifferent(node)
        : left.length === 0 &&
          words.some((word) => text.includes(word)) &&
          (differs || node.markCount > 0 || !onlyDifferences);
    if (isMatch) matches.add(node);
    for (const child of node.children) if (visit(child, left, differs)) holders.add(node);
    return isMatch || holders.has(node);
  };
  for (const root of roots) visit(root, words, false);
  return { matches, holders };
}

interface Unfolding {
  found: Found | undefined;
  /** By row id, what the reader has folded or unfolded. */
  chosen: ReadonlyMap<string, boolean>;
  /** From a resource down to a node that must be in view. */
  revealed: readonly TreeNode[];
}

export function rowsOf(roots: readonly TreeNode[], { found, chosen, revealed }: Unfolding): Row[] {
  const startsOpen = (node: TreeNode): boolean => {
    if (revealed.includes(node) && node !== revealed.at(-1)) return true;
    if (found) return found.holders.has(node) || (found.matches.has(node) && found.matches.size <= FEW_MATCHES);
    return node.markCount > (node.marks?.length ?? 0) || (!node.parent && roots.length <= FEW_RESOURCES);
  };
  const rows: Row[] = [];
  const add = (nodes: readonly TreeNode[], above: string, depth: number, isInMatch: boolean): void => {
    for (const node of nodes) {
      const isMatch = found?.matches.has(node) ?? false;
      if (found && !isInMatch && !isMatch && !found.holders.has(node)) continue;
      const name = node.parent ? node.name : node.resource.key;
      const id = `${above}${JSON.stringify(name)}${node.value === undefined ? '?' : ''}`;
      const isOpen = chosen.get(id) ?? (node.children.length > 0 && startsOpen(node));
      rows.push({ id, node, depth, isOpen, isMatch });
      // A resource that matches by its name would bury the matches inside it.
      const showsAll = isInMatch || (isMatch && (node.parent !== undefined || !found?.holders.has(node)));
      if (isOpen) add(node.children, id, depth + 1, showsAll);
    }
  };
  add(roots, '', 0, false);
  return rows;
}

/** What is not known may differ too. */
function isDifferent({ marks, unknown, parent, resource }: TreeNode): boolean {
  return marks !== undefined || unknown !== undefined || (!parent && resource.status !== 'live');
}

function textOf(node: TreeNode): string {
  const { name, value, marks = [] } = node;
  const values = isMember(node) ? [] : [value, ...marks.map(({ difference }) => difference.state)];
  const texts = values.map((one) => (typeof one === 'object' ? readableText(one) : one) ?? '');
  return [name, ...texts].join('\n').toLowerCase();
}
