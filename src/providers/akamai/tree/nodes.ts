// A normal-form tree, unfolded into nodes that know their place and can be told apart quickly.
import { once } from '../../../core/collections.ts';
import { canonicalJson, contentHash, own } from '../../../core/value/json.ts';
import { type Group, group, isGroup, type Value, valueAt } from '../../../core/value/value.ts';
import { LISTS, type List } from './raw.ts';
import { isCosmetic } from './read.ts';

export interface Node {
  key: string;
  /** A rule's may be masked, so it is only good for telling namesakes. */
  name: string;
  value: Group;
  /** Its own fields or options, without lists or children. */
  fields: Group;
  list: List | 'children';
  index: number;
  /** Its list and its index there, from the root down. They lead to it in the raw tree too. */
  place: [Node['list'], number][];
  /** Everything that matters to traffic, but for its name. */
  content(): string;
  /** The same in small pieces, to judge likeness by. */
  traits(): Set<string>;
}

export interface RuleNode extends Node, Record<List, Node[]> {
  children: RuleNode[];
}

export function ruleNode(value: Group, key = '', place: Node['place'] = []): RuleNode {
  const children = inOrder(value).map(([childKey, child], index) =>
    ruleNode(child, childKey, [...place, ['children', index]]),
  );
  const listOf = (list: List): Node[] =>
    inOrder(valueAt(value, list)).map(([elementKey, element], index) =>
      elementNode(element, elementKey, [...place, [list, index]]),
    );
  const lists = { criteria: listOf('criteria'), behaviors: listOf('behaviors'), variables: listOf('variables') };
  const { criteria, behaviors, variables } = lists;
  const nested = new Set<string>([...LISTS, ...(value.order ?? [])]);
  const fields = group(Object.entries(value.entries).filter(([name]) => !nested.has(name)));
  const { name, ...unnamed } = fields.entries;
  const content = once(() =>
    contentHash([
      essence(group(Object.entries(unnamed))),
      criteria.map(identity).sort(),
      behaviors.map(identity),
      variables.map(identity).sort(),
      children.map(identity),
    ]),
  );
  const traits = once(
    () => new Set([...criteria, ...behaviors, ...children].flatMap((node) => [node.name, ...node.traits()])),
  );
  return { key, name: canonicalJson(name), value, fields, ...placed(place), content, traits, ...lists, children };
}

function elementNode(value: Group, key: string, place: Node['place']): Node {
  const name = key.replace(/#\d+$/, '');
  const content = once(() => canonicalJson(essence(value)));
  const traits = once(() => new Set(Object.entries(essence(value)).map((option) => name + canonicalJson(option))));
  return { key, name, value, fields: value, ...placed(place), content, traits };
}

function placed(place: Node['place']): Pick<Node, 'place' | 'list' | 'index'> {
  const [list, index] = place.at(-1) ?? ['children', 0];
  return { place, list, index };
}

/** The keys that lead from the root of its tree to a node. */
export function pathTo({ place }: Node, root: RuleNode): string[] {
  let rule: RuleNode | undefined = root;
  return place.flatMap(([list, index]) => {
    if (list !== 'children') return [list, rule?.[list][index]?.key ?? ''];
    rule = rule?.children[index];
    return [rule?.key ?? ''];
  });
}

export function identity(node: Node): string {
  return `${node.name}\n${node.content()}`;
}

/** The rule and everything below it. */
export function subtree(rule: RuleNode): RuleNode[] {
  return [rule, ...rule.children.flatMap(subtree)];
}

export function behaviorsIn(tree: Value | undefined): Node[] {
  return isGroup(tree) ? subtree(ruleNode(tree)).flatMap(({ behaviors }) => behaviors) : [];
}

/** A node's value, less some of the rules below it. */
export function without(node: Node, left: ReadonlySet<Node>): Group {
  if (!isRule(node) || left.size === 0) return node.value;
  const kept = node.children.filter((child) => !left.has(child));
  const rest = Object.entries(node.value.entries).filter(([key]) => !node.value.order?.includes(key));
  return {
    ...group([...rest, ...kept.map((child) => [child.key, without(child, left)] as const)]),
    order: kept.map(({ key }) => key),
  };
}

export function isRule(node: Node): node is RuleNode {
  return 'children' in node;
}

function inOrder(value: Value | undefined): [string, Group][] {
  if (!isGroup(value) || !value.order) return [];
  return value.order
    .map((key): [string, Value | undefined] => [key, own(value.entries, key)])
    .filter((entry): entry is [string, Group] => isGroup(entry[1]));
}

function essence({ entries }: Group): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(entries).flatMap(([key, value]) =>
      isCosmetic(key) ? [] : [[key, isGroup(value) ? essence(value) : value]],
    ),
  );
}
