// Taking an item, an attribute or a block out of the place where it is written.
import { oncePerObject } from '../../core/collections.ts';
import { attributeIn } from '../evaluate/blocks.ts';
import type { Dynamic, Traced, TracedList } from '../evaluate/traced.ts';
import type { Body, Literal, ObjectSyntax, Range, Tuple } from '../parse/syntax.ts';
import { setInstead } from './defaults.ts';
import { containerOf, placeOf } from './edit.ts';
import { computed, either, type Options, sensitive, together } from './options.ts';
import { replaceWith } from './set-text.ts';
import { objection } from './wanted.ts';

/** `name` is the child's key, when the parent is a map or a block. */
export function remove(parent: Traced, child: Traced, name?: string): Options {
  if (parent.isSensitive) return sensitive(parent);
  const { origin } = parent;
  if (origin.kind === 'block' && name !== undefined) return removeMember(parent, origin.node.body, child, name);
  if (origin.kind === 'written' && origin.node.kind !== 'literal') {
    const item = itemFor(origin.node, parent, child, name);
    return item
      ? removal(origin.node, item, child)
      : objection('unsupported', 'The value is a default, and is not written here.', origin.node);
  }
  if (origin.kind === 'blocks') {
    const dynamic = origin.dynamics.find(({ content }) => content === child.origin.node);
    if (!dynamic) return removal(origin.parent.body, child.origin.node, child);
    const given = isSwitch(dynamic) ? optionalValue(dynamic, child) : undefined;
    if (given) return replaceWith(given, null);
    if (isSwitch(dynamic))
      return objection('computed', 'A condition decides whether there is such a block.', dynamic.block);
  }

  const given = origin.kind === 'computed' ? origin.from : [];
  const holders = given.filter((from) => holds(from, child, name));
  if (holders.length > 0) return together(holders.map((holder) => remove(holder, child, name)));
  const keyed = child.origin.kind === 'key' && child.kind === 'scalar' && given.find((from) => from.kind === 'map');
  const entry = keyed && keyed.kind === 'map' && keyed.entries.get(String(child.value));
  if (entry) return remove(keyed, entry, String(child.value));
  return removeElement(child) ?? computed(parent);
}

/** Its collection is a branch of the condition in its `for_each`, as in `on ? [1] : []`. */
export function isSwitch({ block, collection }: Dynamic): boolean {
  const forEach = attributeIn(block, 'for_each');
  return (
    forEach?.kind === 'conditional' &&
    [forEach.whenTrue, forEach.whenFalse].some((branch) => branch === collection.origin.node)
  );
}

/** Where `x` is written, for the block that `x == null ? [] : [x]` makes. */
function optionalValue({ block }: Dynamic, { madeFor }: Traced): Literal | Tuple | ObjectSyntax | undefined {
  const forEach = attributeIn(block, 'for_each');
  const { origin, isSensitive } = madeFor?.value ?? {};
  if (forEach?.kind !== 'conditional' || forEach.condition.kind !== 'operation') return undefined;
  if (origin?.kind !== 'written' || isSensitive) return undefined;
  const isAboutNull = forEach.condition.operands.some((one) => one.kind === 'literal' && one.value === null);
  const { file, start } = origin.node;
  const isInside = file.path === forEach.file.path && start >= forEach.start && start < forEach.end;
  return isAboutNull && !isInside ? origin.node : undefined;
}

/** Of the collection that it was made for. */
export function removeElement({ madeFor }: Traced): Options | undefined {
  if (!madeFor) return undefined;
  const { collection, key, value } = madeFor;
  return remove(collection, value, collection.kind === 'map' && key.kind === 'scalar' ? String(key.value) : undefined);
}

/** An attribute that is only passed on is unset where its value is written, which concerns this instance alone. */
function removeMember({ madeFor }: Traced, body: Body, child: Traced, name: string): Options {
  if (child.kind === 'list' && child.origin.kind === 'blocks')
    return together(child.items.map((block) => remove(child, block)));
  const attribute = body.attributes.find((one) => one.name === name);
  if (!attribute) return computed(child);
  const here = removal(body, attribute, child);
  const { origin } = child;
  const isPassedOn = origin.kind === 'written' && placeOf(origin.node) !== placeOf(attribute.value);
  if (!isPassedOn || child.isSensitive) return here;
  const element = madeFor?.value;
  const given =
    element?.kind === 'map' ? [...element.entries].find(([, entry]) => entry.origin.node === origin.node) : undefined;
  return either(
    element && given ? remove(element, child, given[0]) : [],
    setInstead(child, null),
    replaceWith(origin.node, null),
    here,
  );
}

function removal(node: Tuple | ObjectSyntax | Body, item: Range, { origin }: Traced): Options {
  return [[{ kind: 'remove', container: containerOf(node), item, target: origin.node }]];
}

/** The syntax in a list or an object that gives this child. */
export function itemFor(node: Tuple | ObjectSyntax, parent: Traced, child: Traced, name?: string): Range | undefined {
  if (node.kind === 'object') {
    const key = parent.kind === 'map' ? parent.keys?.get(name ?? '') : undefined;
    return itemsByKey(node).get(`=${name}`) ?? (key && itemsByKey(node).get(placeOf(key.origin.node)));
  }
  const isAsWritten = parent.kind === 'list' && !parent.isSet && parent.items.length === node.items.length;
  const place = placeOf(child.origin.node);
  return itemsByPlace(node).get(place) ?? (isAsWritten ? node.items[indexesIn(parent).get(place) ?? -1] : undefined);
}

function holds(collection: Traced, child: Traced, name?: string): boolean {
  if (collection.kind === 'map' && name !== undefined) return collection.entries.has(name);
  return collection.kind === 'list' && name === undefined && indexesIn(collection).has(placeOf(child.origin.node));
}

const indexesIn = oncePerObject(
  ({ items }: TracedList) => new Map(items.map(({ origin }, index) => [placeOf(origin.node), index])),
);

const itemsByPlace = oncePerObject(({ items }: Tuple) => new Map(items.map((item) => [placeOf(item), item])));

const itemsByKey = oncePerObject(
  ({ items }: ObjectSyntax) =>
    new Map(items.map((item) => [item.key.kind === 'literal' ? `=${item.key.value}` : placeOf(item.key), item])),
);
