// The served fields as one tree, with each difference and each unread place where it belongs.
import type { Mark, ServedResource } from '../../../../core/served/resources.ts';
import { isBlank, isGroup, isSet, type Path, type Value } from '../../../../core/value/value.ts';
import { fieldsOf } from '../../../components/diff/outline.ts';

export interface TreeNode {
  name: string;
  resource: ServedResource;
  /** Absent for a resource. */
  parent?: TreeNode;
  children: TreeNode[];
  /** As it was read. Absent where live has nothing, or that is not known. */
  value?: Value;
  marks?: Mark[];
  /** Why its value is not known. */
  unknown?: string;
  /** Why state has no say in it. */
  notCompared?: string;
  /** How many marks are on it and below it. */
  markCount: number;
}

export function treeOf(resource: ServedResource): TreeNode {
  const root = nodeOf(resource.name, resource.fields, resource);
  const index = new ChildIndex();
  for (const { path, reason } of resource.unknown) index.reach(root, path).unknown ??= reason;
  for (const { path, reason } of resource.notCompared) index.reach(root, path).notCompared ??= reason;
  for (const mark of resource.marks) {
    const node = placeFor(mark, root, index);
    node.marks = [...(node.marks ?? []), mark];
    for (const holder of lineOf(node)) holder.markCount++;
  }
  return root;
}

/** From the resource down to the node. */
export function lineOf(node: TreeNode): TreeNode[] {
  return node.parent ? [...lineOf(node.parent), node] : [node];
}

export function pathOf(node: TreeNode): Path {
  return lineOf(node)
    .slice(1)
    .map(({ name }) => name);
}

/** Its resource's key and then its path, as in the URL. */
export function fieldOf(node: TreeNode): string[] {
  return [node.resource.key, ...pathOf(node)];
}

export function findNode(roots: readonly TreeNode[], [key, ...path]: readonly string[]): TreeNode | undefined {
  return path.reduce(
    (node, name) => node?.children.find((child) => child.name === name),
    roots.find(({ resource }) => resource.key === key),
  );
}

/** A member of a set has a name and nothing more. */
export function isMember({ parent }: TreeNode): boolean {
  return isSet(parent?.value);
}

function nodeOf(name: string, value: Value | undefined, resource: ServedResource, parent?: TreeNode): TreeNode {
  const node: TreeNode = { name, resource, parent, value, children: [], markCount: 0 };
  if (isGroup(value)) node.children = fieldsOf(value).map(([key, inner]) => nodeOf(key, inner, resource, node));
  if (isSet(value)) node.children = value.members.map((member) => nodeOf(member, member, resource, node));
  return node;
}

function placeFor({ path, standing, difference: { kind, live } }: Mark, root: TreeNode, index: ChildIndex): TreeNode {
  const node = index.reach(root, path);
  // Namesakes are numbered, so when the first is removed the second takes its key.
  if (kind === 'removed' && standing !== 'absorbed' && node.parent && node.value !== undefined) {
    const removed = nodeOf(node.name, undefined, node.resource, node.parent);
    node.parent.children.splice(node.parent.children.indexOf(node), 0, removed);
    return removed;
  }
  // The fields leave out what is empty or usual. A remembered difference does not prove that live still has its value.
  const isRemembered = standing === 'absorbed' || standing === 'aheadOfState';
  const isLeftOut = live !== undefined && (!isRemembered || (isBlank(live) && node.parent?.value !== undefined));
  if (kind === 'changed' && isLeftOut) node.value ??= live;
  return node;
}

/** Finds a child by name in constant time, since a dictionary can have thousands that differ. */
class ChildIndex {
  readonly #byParent = new Map<TreeNode, Map<string, TreeNode>>();

  /** Adds the nodes that live lacks on the way. */
  reach(root: TreeNode, path: Path): TreeNode {
    return path.reduce((parent, name) => {
      const named = this.#byParent.get(parent) ?? new Map(parent.children.map((child) => [child.name, child]));
      this.#byParent.set(parent, named);
      const child = named.get(name) ?? nodeOf(name, undefined, parent.resource, parent);
      if (!named.has(name)) parent.children.push(child);
      named.set(name, child);
      return child;
    }, root);
  }
}
