// What differs between two ARM bodies, as the members of code.
import type { CodeStep } from '../../../core/code/code.ts';
import {
  attribute,
  type Expression,
  fromJson,
  hint,
  type List,
  list,
  type Member,
  mapping,
  partial,
} from '../../../core/codegen/syntax.ts';
import { quoteJs } from '../../../core/codegen/text.ts';
import { unique } from '../../../core/collections.ts';
import { canonicalJson, isObject, type JsonObject, own } from '../../../core/value/json.ts';
import { dig, listOf } from '../fields/places.ts';
import type { StandIns } from './stand-ins.ts';

/** The properties that say which element of a list is meant. */
const LABELS = [
  ...['name', 'ruleName', 'ruleId', 'ruleGroupName', 'ruleSetType', 'matchVariable', 'selector'],
  ...['parameters.headerName', 'parameters.selector'],
];

export function changedMembers(before: JsonObject, after: JsonObject, standIns: StandIns): Member[] {
  return unique([...Object.keys(after), ...Object.keys(before)]).flatMap((name): Member[] => {
    const [from, to] = [own(before, name) ?? null, own(after, name) ?? null];
    if (isSame(from, to)) return [];
    return [to === null ? hint(`Remove ${quoteJs(name)}.`, name) : attribute(name, changed(from, to, standIns))];
  });
}

function changed(from: unknown, to: unknown, standIns: StandIns): Expression {
  if (isObject(from) && isObject(to) && !('id' in to)) return partial(mapping(changedMembers(from, to, standIns)));
  const isLabelled = [...listOf(from), ...listOf(to)].some((element) => labelOf(element, standIns));
  return isLabelled ? partial(list(changedElements(listOf(from), listOf(to), standIns))) : whole(to, standIns);
}

/** A changed element is shown whole, so that it can replace the one that the code has. */
function changedElements(before: unknown[], after: unknown[], standIns: StandIns): List['items'] {
  const onlyIn = (these: unknown[], those: unknown[]): unknown[] =>
    these.filter((element) => !those.some((other) => isSame(element, other)));
  const gone = onlyIn(before, after).map((element) => labelOf(element, standIns));
  const items = onlyIn(after, before).flatMap((element) => {
    const label = labelOf(element, standIns);
    const isReplacement = gone.includes(label);
    if (isReplacement) gone.splice(gone.indexOf(label), 1);
    const written = whole(element, standIns);
    const isMapping = typeof written === 'object' && written?.kind === 'mapping';
    return [
      hint(isReplacement ? `Replace the one with ${label}.` : 'Add this one.'),
      isMapping ? { ...written, element: { key: label, step: stepTo(element, after) } } : written,
    ];
  });
  return [...gone.map((label) => hint(`Remove the one with ${label}.`)), ...items];
}

function labelOf(element: unknown, { variableFor }: StandIns): string {
  return LABELS.flatMap((label) => {
    const value = isObject(element) ? dig(element, label.split('.')) : undefined;
    return typeof value === 'string' && !variableFor(value) ? `${label} ${quoteJs(value)}` : [];
  }).join(', ');
}

/** By its own labels, unless another element has the same. */
function stepTo(element: unknown, all: unknown[]): CodeStep | undefined {
  const labels = LABELS.flatMap((label) => {
    const value = dig(element, [label]);
    return typeof value === 'string' ? [[label, value] as const] : [];
  });
  const alike = all.filter((other) => labels.every(([label, value]) => dig(other, [label]) === value));
  return alike.length === 1 ? { having: Object.fromEntries(labels) } : undefined;
}

function whole(json: unknown, { variableFor }: StandIns): Expression {
  return fromJson(withoutNulls(json), variableFor);
}

function withoutNulls(json: unknown): unknown {
  if (Array.isArray(json)) return json.map(withoutNulls);
  if (!isObject(json)) return json;
  return Object.fromEntries(
    Object.entries(json).flatMap(([name, value]) => (value == null ? [] : [[name, withoutNulls(value)]])),
  );
}

function isSame(a: unknown, b: unknown): boolean {
  return canonicalJson(a) === canonicalJson(b);
}
