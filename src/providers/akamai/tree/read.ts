// A rule tree in normal form. A rule is a group that holds its own fields, its lists and its children side by
// side, so that a path reads `Offload › Images › behaviors › caching › ttl`. A key in parentheses is cosmetic.
import { canonicalJson, isObject, type JsonObject, parseJson } from '../../../core/value/json.ts';
import { type Group, group, isBlank, isGroup, type Scalar, type Value } from '../../../core/value/value.ts';
import { LISTS, type List, type RawElement, RawRule } from './raw.ts';
import { isSecretOption, VARIABLE_VALUES } from './secrets.ts';

type Mask = (value: Scalar) => Value;
type Entry = [string, Value];

export const RULE_FIELDS = ['name', 'criteriaMustSatisfy', 'is_secure', 'advancedOverride', 'customOverride'];
const METADATA = ['comments', 'uuid', 'templateUuid', 'templateLink', 'locked', 'criteriaLocked'];
/** No child may have one of these keys. */
const RESERVED = [...RULE_FIELDS, ...LISTS, ...METADATA.map((key) => `(${key})`)];

export function isCosmetic(key: string): boolean {
  return key.startsWith('(');
}

/** State has the document as JSON text, and the API as an object. */
export function readTree(raw: unknown, mask: Mask): Group | undefined {
  // The provider sends this as a default rule with nothing in it.
  if (typeof raw === 'string' && /^\s*\{\s*\}\s*$/.test(raw)) return readRule({ name: '' }, mask);
  const document = typeof raw === 'string' ? parseJson(raw) : raw;
  const root = isObject(document) ? RawRule.safeParse(document.rules).data : undefined;
  return root && readRule(root, mask);
}

export function readRule(rule: RawRule, mask: Mask, secretVariables = secretVariablesOf(rule)): Group {
  const override = isObject(rule.customOverride) ? rule.customOverride.overrideId : undefined;
  const fields: Entry[] = [
    ['name', rule.name],
    ['criteriaMustSatisfy', String(rule.criteriaMustSatisfy || 'all')],
    ['is_secure', rule.options?.is_secure === true],
    ['advancedOverride', mask(String(rule.advancedOverride ?? ''))],
    ['customOverride', String(override ?? '').replace(/^cbo_/, '')],
  ];
  const lists = LISTS.map(
    (list): Entry => [
      list,
      ordered(keyed(rule[list] ?? [], [], (element) => readElement(list, element, mask, secretVariables))),
    ],
  );
  const children = keyed(rule.children ?? [], RESERVED, (child) => readRule(child, mask, secretVariables));
  return ordered(children, [...fields, ...metadataOf(rule), ...lists]);
}

/** Without the fields and lists that are not set, or a name that only repeats the rule's key. */
export function trimmedRule(rule: Group, ownKey = 'default'): Group {
  const children = new Set(rule.order);
  const entries = Object.entries(rule.entries).flatMap(([key, value]): Entry[] => {
    if (children.has(key) && isGroup(value)) return [[key, trimmedRule(value, key)]];
    const isUsual = (key === 'name' && value === ownKey) || (key === 'criteriaMustSatisfy' && value === 'all');
    return isUsual || isBlank(value) ? [] : [[key, value]];
  });
  return { ...rule, ...group(entries) };
}

function secretVariablesOf({ variables }: RawRule): ReadonlySet<unknown> {
  return new Set((variables ?? []).filter(({ hidden, sensitive }) => hidden || sensitive).map(({ name }) => name));
}

/** Names repeat, so later namesakes are numbered. */
export function freeKey(name: string, taken: ReadonlySet<string>): string {
  let key = name;
  for (let number = 2; taken.has(key); number++) key = `${name}#${number}`;
  return key;
}

function keyed<T extends { name: string }>(
  items: readonly T[],
  reserved: readonly string[],
  read: (item: T) => Group,
): Entry[] {
  if (items.length === 0) return [];
  const taken = new Set(reserved);
  return items.map((item) => {
    const key = freeKey(item.name, taken);
    taken.add(key);
    return [key, read(item)];
  });
}

function ordered(items: Entry[], others: Entry[] = []): Group {
  return { kind: 'group', entries: group([...others, ...items]).entries, order: items.map(([key]) => key) };
}

function metadataOf(raw: JsonObject): Entry[] {
  return METADATA.filter((key) => raw[key]).map((key) => [`(${key})`, String(raw[key])]);
}

function readElement(list: List, element: RawElement, mask: Mask, secretVariables: ReadonlySet<unknown>): Group {
  if (list === 'variables') return readVariable(element, mask);
  const secrets = secretVariables.has(element.options?.variableName) ? VARIABLE_VALUES : [];
  const options = readOptions(element.options ?? {}, {
    element: element.name,
    isCriterion: list === 'criteria',
    secrets,
    mask,
  });
  return group([...options, ...metadataOf(element)]);
}

function readVariable({ value, description, hidden, sensitive }: RawElement, mask: Mask): Group {
  const isSecret = hidden === true || sensitive === true;
  const withheld: Value = { kind: 'unreadable', reason: 'Akamai does not reveal the value of this variable.' };
  const text = String(value ?? '');
  const about: Entry[] = description ? [['(description)', String(description)]] : [];
  return group([
    ['value', !isSecret ? text : value == null ? withheld : mask(text)],
    ['hidden', hidden === true],
    ['sensitive', sensitive === true],
    ...about,
  ]);
}

interface OptionContext {
  element: string;
  isCriterion: boolean;
  /** Options that are secret here, although they are not everywhere. */
  secrets: readonly string[];
  mask: Mask;
}

function readOptions(options: JsonObject, within: OptionContext): Entry[] {
  return Object.entries(options)
    .filter((entry): entry is [string, NonNullable<unknown>] => entry[1] != null)
    .map(([key, raw]): Entry => [key, readOption(key, raw, within)])
    .filter(([, value]) => typeof value !== 'object' || !isBlank(value));
}

function readOption(key: string, raw: NonNullable<unknown>, within: OptionContext): Value {
  const { element, isCriterion, secrets, mask } = within;
  // What a criterion matches is a set. Other lists are in order.
  const members =
    Array.isArray(raw) && isCriterion && key === 'values' ? [...new Set(raw.map(String))].sort() : undefined;
  const isPlain = typeof raw === 'string' || typeof raw === 'number' || typeof raw === 'boolean';
  if (isSecretOption(element, key) || secrets.includes(key) || (Array.isArray(raw) && hidesSecret(raw, element)))
    return mask(isPlain ? raw : canonicalJson(members ?? raw));
  if (isPlain) return raw;
  if (members) return { kind: 'set', members };
  if (!isObject(raw)) return canonicalJson(raw);
  const isCpCode = 'id' in raw && (element === 'cpCode' || /cpCode/i.test(key));
  if (!isCpCode) return group(readOptions(raw, within));
  // The API fills in a CP code's name, products and limits.
  const { id, ...metadata } = raw;
  return group([
    ['id', Number(String(id).replace(/^cpc_/, ''))],
    ...readOptions(metadata, within).map(([name, value]): Entry => [`(${name})`, value]),
  ]);
}

function hidesSecret(raw: unknown, element: string): boolean {
  if (typeof raw !== 'object' || raw === null) return false;
  return Object.entries(raw).some(([key, inner]) => isSecretOption(element, key) || hidesSecret(inner, element));
}
