// Proves that a new version is its base plus the chosen change. It works on the API's own objects rather than on
// the field tables, so that an edit to something Driftline does not model is caught too.
import { canonicalJson, isObject, type JsonObject } from '../../../core/json.ts';
import { readWholeVersion } from '../raw-version.ts';
import type { FastlyClient } from '../rest/client.ts';
import type { IntentOf } from './intents.ts';

const BOOKKEEPING = new Set(['created_at', 'updated_at', 'deleted_at', 'service_id', 'version']);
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
export async function unexpectedChanges(client: FastlyClient, intent: IntentOf<'read-back'>): Promise<string[]> {
  const { service, version, base, platform, director, members } = intent;
  const [before, after] = await Promise.all([
    readWholeVersion(client, { service, version: base }, platform),
    readWholeVersion(client, { service, version }, platform),
  ]);
  const directors = [before.directors]
    .flat()
    .map((one) => (isObject(one) && one.name === director ? { ...one, backends: members } : one));
  const [expected, found] = [objectsOf({ ...before, directors }), objectsOf(after)];
  return [...new Set([...expected.keys(), ...found.keys()])].filter((name) => expected.get(name) !== found.get(name));
}

function objectsOf(version: JsonObject): Map<string, string> {
  const parts = Object.entries(version).filter(([part]) => !ABOUT_THE_VERSION.has(part));
  return new Map(
    parts.flatMap(([part, content]): [string, string][] => {
      if (!Array.isArray(content)) return [[part, essence(part, content)]];
      return content.map((element, index) => [
        `${part} › ${isObject(element) ? (element.name ?? index) : index}`,
        essence(part, element),
      ]);
    }),
  );
}

function essence(part: string, content: unknown): string {
  if (!isObject(content)) return canonicalJson(content ?? null);
  const kept = Object.entries(content)
    .filter(([key]) => !BOOKKEEPING.has(key) && (key !== 'id' || WITH_LASTING_IDS.has(part)))
    .map(([key, value]) => [key, part === 'directors' && Array.isArray(value) ? value.toSorted() : value]);
  return canonicalJson(Object.fromEntries(kept));
}
