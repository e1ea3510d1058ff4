// A rule tree's normal form back as Akamai's JSON: each changed rule, under the names of the rules above it.

import type { Keeping } from '../../../core/codegen/keeping.ts';
import { below, exactly, literal } from '../../../core/codegen/members.ts';
import {
  attribute,
  type Expression,
  fromJson,
  hint,
  type List,
  list,
  type Mapping,
  type Member,
  mapping,
  type Note,
  note,
  partial,
} from '../../../core/codegen/syntax.ts';
import { quoteJs } from '../../../core/codegen/text.ts';
import { isSameList } from '../../../core/collections.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import { canonicalJson, parseJson } from '../../../core/value/json.ts';
import { isGroup, isSet, keysAt, type Path, readableText, type Value, valueAt } from '../../../core/value/value.ts';
import { ruleCount } from '../tree/outline.ts';
import { LISTS } from '../tree/raw.ts';
import { isCosmetic, RULE_FIELDS } from '../tree/read.ts';

const SECRET_LISTS = ['values', 'variableValues'];
const CHECK_PLACE = 'Order matters: put it where Property Manager shows it.';

export function changedRules(root: Value, at: Path, differences: readonly Difference[], keeping: Keeping): Expression {
  const rules = attribute('rules', changedRule(root, at, differences, keeping));
  return { kind: 'json', document: partial(mapping([rules])) };
}

function changedRule(rule: Value | undefined, at: Path, differences: readonly Difference[], keeping: Keeping): Mapping {
  const isOwn = ([key]: [string, unknown]): boolean => [...RULE_FIELDS, ...LISTS].includes(key);
  const own = below(at, differences).filter(isOwn);
  const children = below(at, differences)
    .filter((entry) => !isOwn(entry))
    .flatMap(([key, within]) => changedChild(rule, [...at, key], within, keeping));
  const members =
    own.length > 0
      ? [...own.flatMap(([, within]) => within.flatMap((one) => ownNote(one, at, keeping))), ...ruleMembers(rule, at)]
      : pick(rule, at, 'name');
  if (children.length > 0) members.push(attribute('children', partial(list(children))));
  return { ...mapping(members), isPartial: own.length === 0 || (children.length === 0 && orderOf(rule).length > 0) };
}

function changedChild(parent: Value | undefined, at: Path, differences: Difference[], keeping: Keeping): List['items'] {
  const rule = valueAt(parent, at.at(-1) ?? '');
  const isRenamed = exactly(
    [...at, 'name'],
    differences.filter(({ path }) => path[at.length] === 'name'),
  );
  const placed = (written: Mapping): Mapping => inList(parent, at.at(-1) ?? '', written, isRenamed !== undefined);
  const whole = exactly(at, differences);
  const [, key = '', number] = /^(.*?)(?:#(\d+))?$/s.exec(at.at(-1) ?? '') ?? [];
  const name = quoteJs(key) + (number ? ` (number ${number} of that name)` : '');
  if (whole?.kind === 'added') return [placeNote('Add this rule.', at, keeping), placed(wholeRule(whole.live, at))];
  if (whole?.kind === 'removed') {
    const hasSurvivors = ruleCount(valueAt(keeping.resource.fields, ...at)) > ruleCount(whole.state);
    const removal = `Remove the rule ${name}.`;
    return [hasSurvivors ? note(`${removal} Some rules below it have moved: keep those.`) : hint(removal)];
  }
  const move = whole ? [note(`Move the rule ${name} from ${whole.state} to ${whole.live}.`)] : [];
  if (whole && differences.length === 1) return move;
  // State no longer has a rule by this name once it has absorbed a rename.
  if (rule === undefined) return [...move, note(`Copy the rule that was ${name} from the state.`)];
  return [...move, placed(changedRule(rule, at, differences, keeping))];
}

/** Code finds an element by its name, or by its position where the name repeats or is what changes. */
function inList(siblings: Value | undefined, key: string, written: Mapping, isRenamed = false): Mapping {
  const isNamed = !isRenamed && !/#\d+$/.test(key) && valueAt(siblings, `${key}#2`) === undefined;
  return { ...written, element: { key, step: isNamed ? { having: { name: key } } : orderOf(siblings).indexOf(key) } };
}

/** A patch adds at the end of a list, so any other place is left to a person. */
function placeNote(lead: string, path: Path, keeping: Keeping): Note {
  const next = keyAfter(path, keeping);
  if (next === undefined) return note(`${lead} ${CHECK_PLACE}`);
  return next === '' ? hint(`${lead} It goes last.`) : note(`${lead} It goes before ${quoteJs(next)}.`);
}

/** Empty when it is the last. The scan says so, or else state does, once it has absorbed what is new. */
function keyAfter(path: Path, { beside = [], resource }: Keeping): string | undefined {
  const seen = beside.find((one) => isSameList(one.path, path))?.fields;
  if (typeof seen === 'string') return seen;
  const order = orderOf(valueAt(resource.fields, ...path.slice(0, -1)));
  const index = order.indexOf(path.at(-1) ?? '');
  return index < 0 ? undefined : (order[index + 1] ?? '');
}

/** What the rule's JSON does not show by itself. */
function ownNote({ path, kind, state, live }: Difference, rule: Path, keeping: Keeping): Member[] {
  const [field, key, ...deeper] = path.slice(rule.length);
  if (field === 'name' && typeof state === 'string') return [hint(`This rule was named ${quoteJs(state)}.`)];
  if (key === undefined || deeper.length > 0) return [];
  const element = `In ${field}, ${quoteJs(key)}`;
  if (kind === 'moved') return [note(`${element} has to move from ${state} to ${live}.`)];
  if (kind === 'removed') return [hint(`${element} is gone.`)];
  return [field === 'behaviors' ? placeNote(`${element} is new.`, path, keeping) : hint(`${element} is new.`)];
}

function wholeRule(rule: Value | undefined, at: Path): Mapping {
  const children = orderOf(rule).map((key) => wholeRule(valueAt(rule, key), [...at, key]));
  return mapping([...ruleMembers(rule, at), ...(children.length > 0 ? [attribute('children', list(children))] : [])]);
}

function ruleMembers(rule: Value | undefined, at: Path): Member[] {
  const override = valueAt(rule, 'customOverride');
  const lists = LISTS.filter((name) => keysAt(rule, name).length > 0).map((name) => {
    const all = valueAt(rule, name);
    const elements = orderOf(all).map((key) => inList(all, key, element(valueAt(all, key), [...at, name, key])));
    return attribute(name, list(elements));
  });
  const isMatching = keysAt(rule, 'criteria').length > 0 || valueAt(rule, 'criteriaMustSatisfy') !== 'all';
  const overrideId = typeof override === 'string' ? `cbo_${override}` : override;
  return [
    ...pick(rule, at, 'name'),
    ...pick(rule, at, ...keysAt(rule).filter((key) => isCosmetic(key) && !orderOf(rule).includes(key))),
    ...(valueAt(rule, 'is_secure') ? [attribute('options', mapping(pick(rule, at, 'is_secure')))] : []),
    ...(isMatching ? pick(rule, at, 'criteriaMustSatisfy') : []),
    ...(valueAt(rule, 'advancedOverride') ? pick(rule, at, 'advancedOverride') : []),
    ...(override && overrideId
      ? [attribute('customOverride', mapping([attribute('overrideId', option(overrideId, [...at, 'customOverride']))]))]
      : []),
    ...lists,
  ];
}

function element(value: Value | undefined, at: Path): Mapping {
  const name = attribute('name', (at.at(-1) ?? '').replace(/#\d+$/, ''));
  const keys = keysAt(value);
  if (at.at(-2) === 'variables') return mapping([name, ...pick(value, at, ...keys)]);
  const options = pick(value, at, ...keys.filter((key) => !isCosmetic(key)));
  return mapping([name, ...pick(value, at, ...keys.filter(isCosmetic)), attribute('options', mapping(options))]);
}

function pick(owner: Value | undefined, at: Path, ...keys: string[]): Member[] {
  return keys.flatMap((key) => {
    const value = valueAt(owner, key);
    if (value === undefined) return [];
    const name = isCosmetic(key) ? key.slice(1, -1) : key;
    if (isCosmetic(key) && /^(locked|criteriaLocked)$/.test(name)) return attribute(name, true);
    const isText = typeof value === 'string' && ['name', '(comments)', '(description)'].includes(key);
    const isVariableText = typeof value === 'string' && at.at(-2) === 'variables';
    return attribute(name, isText || isVariableText ? value : option(value, [...at, key]));
  });
}

function option(value: Value, at: Path): Expression {
  // The normal form holds an ordered list as its JSON text.
  if (typeof value === 'string') return value.startsWith('[') ? parsed(value) : value;
  if (typeof value !== 'object') return value;
  if (isSet(value)) return list(value.members);
  if (isGroup(value)) return mapping(pick(value, at, ...keysAt(value)));
  const isList = readableText(value)?.startsWith('[') || SECRET_LISTS.includes(at.at(-1) ?? '');
  return isList ? { kind: 'variable', path: at.slice(1), type: 'list' } : literal(value, at.slice(1));
}

/** What canonical JSON text stands for. Any other text stands for itself. */
export function parsed(text: string): Expression {
  const json = parseJson(text);
  if (json === undefined || canonicalJson(json) !== text) return text;
  return Array.isArray(json) ? { ...list(json.map((item) => fromJson(item))), isOrdered: true } : fromJson(json);
}

function orderOf(value: Value | undefined): string[] {
  return isGroup(value) ? (value.order ?? []) : [];
}
