// A version's content as the API gives it, secrets included, under the `api` names of the field tables.
import { z } from 'zod';
import { isObject, type JsonObject, own } from '../../../core/value/json.ts';
import { againIf, isEmptyList } from '../../kit/read/again.ts';
import type { FastlyClient, VersionRef } from '../api/client.ts';
import { AnyObject, Director, ObjectList, Package } from '../api/schemas.ts';
import { type Platform, VERSION_TABLES } from '../fields/service.ts';

/** What `details` holds in one call. For a Compute service that is little, so a list that is absent or null is asked for. */
export async function readCore(
  client: FastlyClient,
  ref: VersionRef,
  platform: Platform,
): Promise<{ locked: boolean; raw: JsonObject }> {
  const { settings, ...details } = await againIf(() => client.details(ref), hasOnlyEmptyLists);
  const hasMembers = details.directors?.every(({ backends }) => backends !== undefined);
  const given: JsonObject = { ...details, directors: hasMembers ? details.directors : undefined };
  const lacking = Object.entries(VERSION_TABLES[platform]).filter(
    ([name, { type, api = name }]) =>
      type === 'collection' && name !== 'dynamicsnippet' && !isExtra(name) && given[api] == null,
  );
  const lists = await Promise.all(
    lacking.map(async ([name, { api = name }]) => [
      api,
      await client.part(ref, listPathOf(name), name === 'director' ? z.array(Director) : ObjectList),
    ]),
  );
  const { snippets, ...blocks } = { ...given, ...Object.fromEntries(lists) };
  const all = ObjectList.optional().parse(snippets);
  const isDynamic = (snippet: JsonObject): boolean => Number(snippet.dynamic) === 1;
  const raw = {
    ...blocks,
    ...(settings ?? (platform === 'vcl' ? await client.part(ref, 'settings', AnyObject) : {})),
    snippets: all?.filter((snippet) => !isDynamic(snippet)),
    dynamic_snippets: all?.filter(isDynamic),
  };
  return { locked: details.locked, raw };
}

const LIST_PATHS: Readonly<Record<string, string>> = {
  cache_setting: 'cache_settings',
  dynamicsnippet: 'snippet',
  request_setting: 'request_settings',
};

/** Below a version. A kind that `details` holds is named there in the plural, and in a path as its block is. */
export function listPathOf(block: string): string {
  return own(LIST_PATHS, block) ?? block;
}

/** A locked version is kept for good, so one with nothing in it is not taken at its first word. */
function hasOnlyEmptyLists(details: object): boolean {
  const lists = Object.values(details).filter(Array.isArray);
  return lists.length > 0 && lists.every(isEmptyList);
}

const OTHER_EXTRAS = new Set(['http3', 'image_optimizer_default_settings', 'package', 'rate_limiter', 'resource_link']);

/** Whether a field needs a call of its own. */
export function isExtra(name: string): boolean {
  return isLogging(name) || OTHER_EXTRAS.has(name);
}

export function extrasOf(platform: Platform): string[] {
  return Object.keys(VERSION_TABLES[platform]).filter(isExtra);
}

export function isLogging(name: string): boolean {
  return name.startsWith('logging_');
}

export async function readExtra(
  client: FastlyClient,
  ref: VersionRef,
  platform: Platform,
  name: string,
): Promise<JsonObject> {
  const field = VERSION_TABLES[platform][name];
  const path = field?.api ?? name;
  if (field?.type === 'collection') return { [path]: await client.part(ref, path, ObjectList) };
  if (name === 'package') return { package: (await client.optionalPart(ref, [path], Package))?.metadata ?? null };
  const found = await client.optionalPart(ref, [path], AnyObject);
  return { [path]: field?.type === 'bool' ? found !== undefined : (found ?? null) };
}

export async function readWholeVersion(client: FastlyClient, ref: VersionRef, platform: Platform): Promise<JsonObject> {
  const { raw } = await readCore(client, ref, platform);
  const extras = await Promise.all(extrasOf(platform).map((name) => readExtra(client, ref, platform, name)));
  const parts = extras.flatMap((extra) => Object.entries(extra));
  return Object.fromEntries([...withoutRepeats(raw, parts, platform), ...parts]);
}

/** `details` may hold what is read by other calls once more, under keys such as `s3s` that nothing documents. */
function withoutRepeats(
  raw: JsonObject,
  extras: readonly [string, unknown][],
  platform: Platform,
): [string, unknown][] {
  const known = new Set(Object.entries(VERSION_TABLES[platform]).map(([name, { api = name }]) => api));
  const nameOf = (object: unknown): unknown => (isObject(object) ? object.name : undefined);
  const names = new Set(extras.flatMap(([, list]) => (Array.isArray(list) ? list.map(nameOf) : [])));
  return Object.entries(raw).map(([key, value]) => [
    key,
    Array.isArray(value) && !known.has(key) ? value.filter((object) => !names.has(nameOf(object))) : value,
  ]);
}
