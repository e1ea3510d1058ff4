import { AkamaiError, quotaExceeded } from '../errors.ts';
import { parse, ruleInput } from '../input.ts';
import type { Element, Options, Rule } from '../model.ts';
import { bare, hasId, type Store } from '../store.ts';

export interface Located {
  readonly element: Element;
  readonly list: 'behaviors' | 'criteria';
  readonly rule: Rule;
  /** As an `errorLocation` spells it. */
  readonly location: string;
}

export function elementsOf(rule: Rule, path = '#/rules'): Located[] {
  return [
    ...(['criteria', 'behaviors'] as const).flatMap((list) =>
      rule[list].map((element, index) => ({ element, list, rule, location: `${path}/${list}/${index}` })),
    ),
    ...rule.children.flatMap((child, index) => elementsOf(child, `${path}/children/${index}`)),
  ];
}

export function behaviorsNamed(tree: Rule, name: string): Located[] {
  return elementsOf(tree).filter(({ element, list }) => list === 'behaviors' && element.name === name);
}

export function isObject(value: unknown): value is Options {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, withSortedKeys(value[key])]),
  );
}

/** A copy of a submitted tree, with what the API adds to everything it saves. */
export function acceptTree(store: Store, submitted: unknown): Rule {
  const tree = structuredClone(parse(ruleInput, submitted));
  assertWithinQuotas(store, tree);
  tree.uuid ??= 'default';
  tree.options = { is_secure: false, ...tree.options };
  for (const { element } of behaviorsNamed(tree, 'cpCode')) describeCpCode(store, element.options);
  return tree;
}

function describeCpCode(store: Store, options: Options): void {
  const { value } = options;
  const code = isObject(value) && store.cpCodes.find(({ id }) => hasId(id, String(value.id)));
  if (!code) return;
  options.value = {
    id: Number(bare(code.id)),
    name: code.name,
    description: code.name,
    products: [bare(code.productId)],
    createdDate: code.createdAt,
    cpCodeLimits: null,
  };
}

function depthOf(rule: Rule): number {
  return Math.max(0, ...rule.children.map((child) => depthOf(child) + 1));
}

function assertWithinQuotas({ settings }: Store, tree: Rule): void {
  const [count, depth] = [elementsOf(tree).length, depthOf(tree)];
  if (count > settings.elementsPerProperty)
    throw quotaExceeded('ELEMENTS_PER_PROPERTY', settings.elementsPerProperty, count);
  if (depth > settings.nestedRules) throw quotaExceeded('MAX_NESTED_RULES', settings.nestedRules, depth);
}

function isReadOnly({ element, list, rule }: Located): boolean {
  const isAdvanced = element.name === 'advanced' || element.name === 'matchAdvanced';
  return isAdvanced || element.locked === true || (list === 'criteria' && rule.criteriaLocked === true);
}

/** A read-only element is recognised by its uuid alone, so one that loses its uuid counts as removed. */
export function assertLocksKept(before: Rule, after: Rule): void {
  const content = ({ element: { uuid, name, options, locked = false } }: Located): string =>
    JSON.stringify([uuid, name, locked, withSortedKeys(options)]);
  const kept = new Set(elementsOf(after).filter(isReadOnly).map(content));
  const lost = elementsOf(before).find((old) => old.element.uuid && isReadOnly(old) && !kept.has(content(old)));
  if (!lost) return;
  const detail = `The read-only ${lost.element.name} at ${lost.location} was changed or removed.`;
  throw new AkamaiError(403, `property-version/lock-error/${lost.list}-changed`, detail);
}
