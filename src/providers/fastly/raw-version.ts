// A version's content as the API gives it, secrets included, under the `api` names of the field tables.
import { z } from 'zod';
import type { JsonObject } from '../../core/json.ts';
import { type Platform, VERSION_TABLES } from './fields/service.ts';
import type { FastlyClient, VersionRef } from './rest/client.ts';
import { AnyObject, Director, ObjectList, Package } from './rest/schemas.ts';

/** What `details` holds in one call. */
export async function readCore(client: FastlyClient, ref: VersionRef): Promise<{ locked: boolean; raw: JsonObject }> {
  const { settings, snippets, directors, ...blocks } = await client.details(ref);
  const isDynamic = (snippet: JsonObject): boolean => Number(snippet.dynamic) === 1;
  const hasMembers = directors?.every(({ backends }) => backends !== undefined);
  const raw = {
    ...blocks,
    ...settings,
    directors: hasMembers ? directors : await client.part(ref, 'director', z.array(Director)),
    snippets: snippets?.filter((snippet) => !isDynamic(snippet)),
    dynamic_snippets: snippets?.filter(isDynamic),
  };
  return { locked: blocks.locked, raw };
}

const OTHER_EXTRAS = new Set(['http3', 'image_optimizer_default_settings', 'package', 'rate_limiter', 'resource_link']);

/** The fields that need a call each, by attribute name. */
export function extrasOf(platform: Platform): string[] {
  return Object.keys(VERSION_TABLES[platform]).filter((name) => isLogging(name) || OTHER_EXTRAS.has(name));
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
  const { raw } = await readCore(client, ref);
  const extras = await Promise.all(extrasOf(platform).map((name) => readExtra(client, ref, platform, name)));
  return Object.fromEntries([raw, ...extras].flatMap((part) => Object.entries(part)));
}
