// Follows a path into an instance.

import type { CodeStep } from '../../core/code/code.ts';
import { groupBy, oncePer, oncePerObject } from '../../core/collections.ts';
import { documentIn } from '../evaluate/json-documents.ts';
import type { Traced } from '../evaluate/traced.ts';
import { asText, computed, elementOf, isNull, unknown } from '../evaluate/values.ts';
import type { Walk } from './code.ts';

export function walkFrom(instance: Traced, path: readonly CodeStep[]): Walk {
  const values = [instance];
  let value = instance;
  for (const step of path) {
    const next = take(value, step);
    if (!next) break;
    value = elementOf(value, next);
    values.push(value);
  }
  return { values, rest: path.slice(values.length - 1) };
}

function take(from: Traced, step: CodeStep): Traced | undefined {
  if (from.kind === 'map') return typeof step === 'object' ? undefined : from.entries.get(String(step));
  if (from.kind === 'list') {
    if (typeof step === 'number') return from.items[step];
    if (typeof step === 'object') return find(from.items, step, from);
    const [only, second] = from.items;
    if (second) return unknown('there are several where one was expected', computed(from.origin.node, 'index'));
    const found = only && take(only, step);
    return found && elementOf(only, found);
  }
  if (isNull(from)) return undefined;
  const { origin } = from;
  if (origin.kind === 'computed' && (origin.by === 'dynamic' || origin.by === 'toset')) {
    // The elements that are surely there can be found, whatever others there may be.
    const [known] = origin.from;
    return known && typeof step === 'object' ? take(known, step) : undefined;
  }
  const document = documentIn(from);
  if (!document)
    return from.kind === 'scalar'
      ? unknown('it is not a JSON document', computed(origin.node, 'jsondecode'))
      : undefined;
  if (document.kind === 'unknown') return document;
  const found = take(document, step);
  return found && elementOf(document, found);
}

function find(items: readonly Traced[], step: Extract<CodeStep, object>, list: Traced): Traced | undefined {
  const matches: Traced[] = [];
  let doubt: Traced | undefined;
  for (const item of candidatesAmong(items, step)) {
    const compared = comparedIn(item, step);
    if (compared.some(([value, wanted]) => value?.kind !== 'unknown' && ((value && asText(value)) ?? '') !== wanted))
      continue;
    const open = compared.find(([value]) => value?.kind === 'unknown')?.[0];
    if (!open) matches.push(item);
    doubt ??= open;
  }
  if (matches.length > 1 && 'having' in step)
    return unknown('several elements match it', computed(list.origin.node, 'index'));
  return matches[0] ?? doubt;
}

const OPEN = '?';

/** By the attributes that are asked about, then by their texts. A report may ask for each of thousands of elements. */
const indexesOf = oncePerObject((items: readonly Traced[]) =>
  oncePer(
    (step: Extract<CodeStep, object>) => ('member' in step ? '' : JSON.stringify(Object.keys(step.having))),
    (step) =>
      groupBy(items, (item) => {
        const values = comparedIn(item, step).map(([value]) => value);
        if (values.some((value) => value?.kind === 'unknown')) return OPEN;
        return JSON.stringify(values.map((value) => (value && asText(value)) ?? ''));
      }),
  ),
);

/** Those that match, and those that may. */
function candidatesAmong(items: readonly Traced[], step: Extract<CodeStep, object>): Traced[] {
  const index = indexesOf(items)(step);
  const wanted = 'member' in step ? [step.member] : Object.values(step.having);
  return [...(index.get(JSON.stringify(wanted)) ?? []), ...(index.get(OPEN) ?? [])];
}

/** Each value that the step asks about, with the text that it asks for. One that is not set counts as empty. */
function comparedIn(item: Traced, step: Extract<CodeStep, object>): [Traced | undefined, string][] {
  if ('member' in step) return [[item, step.member]];
  return Object.entries(step.having).map(([name, wanted]) => [
    item.kind === 'unknown' ? item : take(item, name),
    wanted,
  ]);
}
