// What a version holds that no comparison looks at. Akamai is sent it back, and must have kept it.
import { isObject, type JsonObject } from '../../../core/value/json.ts';
import { isUnset, writable } from '../fields/raw-hostnames.ts';
import { LISTS, type RawRule } from '../tree/raw.ts';
import type { Content } from './wanted.ts';

/** Akamai may fill these in or leave them out by itself. */
const OWN_KEYS = ['uuid', 'templateUuid', 'templateLink', 'criteriaMustSatisfy', 'edgeHostnameId', 'cnameType'];

/** The keys that have a value in fewer places than they should. Keys are the API's words, and so safe to show. */
export function lostKeys(wanted: Content, found: Content, field?: string): string[] {
  const kept = tally(found, field);
  return [...tally(wanted, field)].filter(([key, count]) => count > (kept.get(key) ?? 0)).map(([key]) => key);
}

function tally({ tree, hostnames }: Content, field?: string): Map<string, number> {
  const listed = (hostnames?.items ?? []).map(writable);
  const holders = [
    ...(field === 'hostnames' ? [] : holdersIn(tree.rules)),
    ...(field === 'rules' ? [] : [...listed, ...listed.flatMap((one) => Object.values(one).filter(isObject))]),
  ];
  const counts = new Map<string, number>();
  for (const [key, value] of holders.flatMap(Object.entries))
    if (!OWN_KEYS.includes(key) && !isUnset(value)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** An element's options are compared in full, and so are the lists that lead here. */
function holdersIn(rule: RawRule): JsonObject[] {
  const { children, criteria: _, behaviors: __, variables: ___, options, ...own } = rule;
  const elements = LISTS.flatMap((list) => rule[list] ?? []).map(({ options: _, value: __, ...element }) => element);
  return [own, options ?? {}, ...elements, ...(children ?? []).flatMap(holdersIn)];
}
