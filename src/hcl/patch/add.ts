// Adding an item, an attribute or a block where its neighbours are written.
import { attribute, type Expression, is, list, mapping } from '../../core/codegen/syntax.ts';
import { oncePerObject } from '../../core/collections.ts';
import { nestedType } from '../evaluate/blocks.ts';
import type { Dynamic, Origin, Traced, TracedMap } from '../evaluate/traced.ts';
import type { Block, Body, For, Range } from '../parse/syntax.ts';
import { lastArgument, setInstead } from './defaults.ts';
import { containerOf, type Insertion } from './edit.ts';
import { blocksOf, expressionOf, membersOf, merged } from './expressions.ts';
import { type Element, elementForBlock, elementForLoop } from './invert.ts';
import { computed, either, type Options, sensitive, together } from './options.ts';
import { isSwitch, itemFor } from './remove.ts';
import { objection } from './wanted.ts';

export interface Addition {
  /** Absent in a list. */
  name?: string;
  value: Expression;
  isBlock?: boolean;
  isRepeated?: boolean;
  /** The item that it follows, or null to come first. By default it comes last. */
  after?: Traced | null;
}

/** Their results hold whatever is added to an argument. */
const KEEPING = ['merge', 'concat', 'setunion', 'toset', 'tolist', 'tomap', 'distinct', 'sort', 'compact', 'flatten'];

export function add(parent: Traced, addition: Addition): Options {
  if (parent.isSensitive) return sensitive(parent);
  return either(addInstead(parent, addition), addInPlace(parent, addition));
}

const expressionOnce = oncePerObject((value: Traced) => ({ present: expressionOf(value) }));

/** The default is copied to where this instance can have a value of its own. */
function addInstead(parent: Traced, { name, value }: Addition): Options {
  const present = parent.insteadOf && expressionOnce(parent).present;
  if (present === undefined) return [];
  const alone = name === undefined ? list([value]) : mapping([attribute(name, value)]);
  return setInstead(parent, present === null ? alone : merged([present, alone]));
}

function addInPlace(parent: Traced, addition: Addition): Options {
  const { origin } = parent;
  const { name, value, isBlock } = addition;
  if (origin.kind === 'blocks') return addBlock(origin, value);
  if (origin.kind === 'block' && name !== undefined) {
    const { body } = origin.node;
    if (!isBlock)
      return inserting(origin.node, { container: containerOf(body), name, value, after: lastArgument(body) });
    return together(
      blocksOf(value).map((block) => staticBlock(origin.node, name, block, addition.isRepeated || is('list', value))),
    );
  }
  if (
    origin.kind === 'written' &&
    origin.node.kind !== 'literal' &&
    (origin.node.kind === 'tuple') === (name === undefined)
  ) {
    const after = addition.after && itemFor(origin.node, parent, addition.after);
    return inserting(origin.node, { container: containerOf(origin.node), name, value, after });
  }
  if (origin.kind !== 'computed' || parent.kind === 'unknown') return computed(parent);
  const [collection] = origin.from;
  if (origin.by === 'for' && collection && isFor(origin.node)) {
    const element = elementForLoop(origin.node, name, value);
    return element ? addElement(collection, element, origin.node) : computed(parent);
  }
  if (!KEEPING.includes(origin.by)) return computed(parent);
  return either(...origin.from.toReversed().map((from) => add(from, { name, value })), computed(parent));
}

function addBlock({ parent, dynamics, node }: Extract<Origin, { kind: 'blocks' }>, block: Expression): Options {
  const type = nestedType(dynamics[0]?.block ?? node);
  const generated = dynamics.map((dynamic) => addToDynamic(dynamic, block));
  const written = staticBlock(parent, type, block, true);
  return either(...generated, written);
}

function addToDynamic(dynamic: Dynamic, block: Expression): Options {
  const element = is('mapping', block) ? elementForBlock(dynamic, block) : undefined;
  if (!element) return [];
  // In `x == null ? [] : [x]`, it is x that takes the element.
  if (isSwitch(dynamic)) return setInstead(dynamic.collection, element.value ?? null);
  return addElement(dynamic.collection, element, dynamic.block);
}

function addElement(collection: Traced, { key, value }: Element, loop: Range): Options {
  if (collection.kind === 'unknown') return computed(collection);
  if (collection.kind !== 'map')
    return add(collection, {
      value: collection.kind === 'list' && collection.isSet ? (value ?? key ?? null) : (value ?? null),
    });
  const name = key ?? keyLikeSiblings(collection, value);
  if (name === undefined)
    return objection('computed', 'Nothing says what key a new element of this collection should have.', loop);
  return add(collection, { name: String(name), value: inOrderOfSiblings(collection, value ?? mapping([])) });
}

function staticBlock(parent: Block, name: string, value: Expression, isRepeated?: boolean): Options {
  const container = containerOf(parent.body);
  const sibling = lastOfType(parent.body).get(name);
  const after = sibling ?? container.items.findLast((item) => !isTrailing(item)) ?? null;
  const model = sibling?.type === 'dynamic' ? sibling.body.blocks[0] : sibling;
  const names = model?.body.attributes.map((one) => one.name) ?? [];
  return inserting(parent, { container, name, value: inOrderOf(names, value), isBlock: true, isRepeated, after });
}

const lastOfType = oncePerObject(({ blocks }: Body) => new Map(blocks.map((block) => [nestedType(block), block])));

function isTrailing(item: Range): boolean {
  return (
    ('type' in item && ['lifecycle', 'timeouts'].includes(String(item.type))) ||
    ('name' in item && item.name === 'depends_on')
  );
}

function isFor(node: Range): node is For {
  return 'kind' in node && node.kind === 'for';
}

function inserting(target: Range, insertion: Omit<Insertion, 'kind' | 'target'>): Options {
  return [[{ kind: 'insert', target, ...insertion }]];
}

/** The attribute that each element is listed under, where there is one. */
const keyAttribute = oncePerObject(({ entries }: TracedMap): string | undefined => {
  const [first] = entries.values();
  const isKey = (name: string): boolean =>
    [...entries].every(([key, entry]) => {
      const value = entry.kind === 'map' ? entry.entries.get(name) : undefined;
      return value?.kind === 'scalar' && value.value === key;
    });
  return first?.kind === 'map' ? [...first.entries.keys()].find(isKey) : undefined;
});

function keyLikeSiblings(collection: TracedMap, element: Expression | undefined): string | undefined {
  const key = is('mapping', element) ? membersOf(element).get(keyAttribute(collection) ?? '')?.value : undefined;
  return typeof key === 'string' ? key : undefined;
}

function inOrderOfSiblings({ entries }: TracedMap, element: Expression): Expression {
  const [sibling] = entries.values();
  const node = sibling?.origin.kind === 'written' ? sibling.origin.node : undefined;
  if (node?.kind !== 'object') return element;
  return inOrderOf(
    node.items.map(({ key }) => (key.kind === 'literal' ? key.value : undefined)),
    element,
  );
}

/** Members that are not named come last. */
function inOrderOf(names: readonly unknown[], element: Expression): Expression {
  if (!is('mapping', element)) return element;
  const rank = (name: string): number => (names.includes(name) ? names.indexOf(name) : names.length);
  return { ...element, members: [...membersOf(element).values()].sort((a, b) => rank(a.name) - rank(b.name)) };
}
