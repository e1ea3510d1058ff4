// Proves that a new version is its base plus the chosen changes. It works on the API's own objects rather than on
// the field tables, so that an edit to something Driftline does not model is caught too.

import { unique } from '../../../core/collections.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { canonicalJson, isObject, type JsonObject, own } from '../../../core/value/json.ts';
import type { FastlyClient } from '../api/client.ts';
import { readWholeVersion } from '../read/raw-version.ts';
import type { IntentOf } from './intents.ts';
import { BOOKKEEPING, DERIVED_FIELDS, restOf } from './versioned/encoding.ts';
import { byPart, type Part, rawPart, readPart } from './versioned/parts.ts';
import { fieldsIn, isDeleted, unmetFields, wantedFields, wholeChange } from './versioned/values.ts';

const ABOUT_THE_VERSION = new Set([
  ...BOOKKEEPING,
  'number',
  'active',
  'locked',
  'comment',
  'environments',
  'deployed',
  'staging',
  'testing',
]);

/** Other ids, such as a rate limiter's, change with every clone. */
const WITH_LASTING_IDS = new Set(['acls', 'dictionaries', 'dynamic_snippets']);

/** The names of the objects that are not as expected. Their values stay here, since they hold secrets. */
export async function unexpectedChanges(
  client: FastlyClient,
  intent: IntentOf<'read-back'>,
  mask: Mask,
): Promise<string[]> {
  const { service, version, base, platform, source, values } = intent;
  const [before, after] = await Promise.all([
    readWholeVersion(client, { service, version: base }, platform),
    readWholeVersion(client, { service, version }, platform),
  ]);
  const wrong: string[] = [];
  // Each chosen change is checked, and then removed from both sides. What is left must be equal.
  for (const { part, changes } of byPart(platform, values.changes)) {
    const [was, is] = [rawPart(before, part), rawPart(after, part)];
    const whole = wholeChange(part, changes);
    if (isDeleted(part, changes)) {
      removeObject(before, part);
      continue;
    }
    const wanted = wantedFields(part, changes, fieldsIn(part, was, mask));
    const original =
      whole && source !== null ? await readPart(client, { service, version: source }, platform, part) : undefined;
    const isRight = is && unmetFields(wanted, fieldsIn(part, is, mask), mask).size === 0;
    if (!isRight || !hasAllOf(restOf(original, part, wanted.keys()), is))
      wrong.push([part.rawKey ?? part.block, part.name ?? []].flat().join(' › '));
    if (whole) removeObject(after, part);
    else for (const object of [was, is]) removeFields(object, part, [...wanted.keys()]);
  }
  const [expected, found] = [objectsOf(before), objectsOf(after)];
  const others = [...expected.keys(), ...found.keys()].filter((name) => expected.get(name) !== found.get(name));
  return unique([...wrong, ...others]);
}

function hasAllOf(fields: JsonObject, object: JsonObject): boolean {
  return Object.entries(fields).every(([key, value]) => String(own(object, key) ?? '') === String(value));
}

function removeObject(version: Record<string, unknown>, part: Part): void {
  const [object, key = ''] = [rawPart(version, part), part.rawKey];
  version[key] = [version[key] ?? []].flat().filter((other) => other !== object);
}

function removeFields(object: Record<string, unknown> | undefined, { fields }: Part, names: string[]): void {
  const keys = names.flatMap((name) => [own(fields, name)?.api ?? name, ...(own(DERIVED_FIELDS, name) ?? [])]);
  for (const key of keys) delete object?.[key];
}

function objectsOf(version: JsonObject): Map<string, string> {
  const parts = Object.entries(version).filter(([part]) => !ABOUT_THE_VERSION.has(part));
  return new Map(
    parts.flatMap(([part, content]): [string, string][] => {
      if (!Array.isArray(content)) return [[part, comparableText(part, content)]];
      return content.map((element, index) => [
        `${part} › ${isObject(element) ? (element.name ?? index) : index}`,
        comparableText(part, element),
      ]);
    }),
  );
}

function comparableText(part: string, content: unknown): string {
  if (!isObject(content)) return canonicalJson(content ?? null);
  const kept = Object.entries(content)
    .filter(([key]) => !BOOKKEEPING.includes(key) && (key !== 'id' || WITH_LASTING_IDS.has(part)))
    .map(([key, value]) => [key, part === 'directors' && Array.isArray(value) ? value.toSorted() : value]);
  return canonicalJson(Object.fromEntries(kept));
}
