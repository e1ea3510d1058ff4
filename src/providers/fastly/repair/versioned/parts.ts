// A part is what one call writes: a named object, the version's settings, HTTP/3, or the image optimizer's settings.

import { groupBy } from '../../../../core/collections.ts';
import type { Change } from '../../../../core/repair/change.ts';
import { quoted } from '../../../../core/text/words.ts';
import type { FieldTable } from '../../../../core/value/fields.ts';
import { isObject, type JsonObject, own } from '../../../../core/value/json.ts';
import type { Path } from '../../../../core/value/value.ts';
import type { Method, Segments } from '../../../../http/allow-list.ts';
import type { FastlyClient, VersionRef } from '../../api/client.ts';
import { type Platform, VERSION_TABLES } from '../../fields/service.ts';
import { isExtra, listPathOf, readCore, readExtra } from '../../read/raw-version.ts';
import type { IntentOf } from '../intents.ts';

export const IMAGE_SETTINGS = 'image_optimizer_default_settings';

export type EditAction = IntentOf<'edit'>['action'];

export interface Part {
  /** Its attribute in state, or `settings`. */
  block: string;
  /** Only an element of a collection has one. */
  name?: string;
  /** Where its fields are in normal form. */
  at: Path;
  fields: FieldTable;
  /** Its key in a raw version, unless its fields lie at the top. */
  rawKey?: string;
}

export function isVersioned(platform: Platform, [block = '']: Path): boolean {
  return own(VERSION_TABLES[platform], block) !== undefined;
}

export function partAt(platform: Platform, [block = '', name = '']: Path): Part {
  const table = VERSION_TABLES[platform];
  const field = own(table, block);
  const rawKey = field?.api ?? block;
  if (field?.type === 'collection') return { block, name, at: [block, name], fields: field.fields, rawKey };
  if (field?.type === 'block') return { block, at: [block], fields: field.fields, rawKey };
  const fields = Object.fromEntries(Object.entries(table).filter(([, one]) => !('fields' in one)));
  return { block: block === 'http3' ? block : 'settings', at: [], fields };
}

export function byPart(platform: Platform, changes: readonly Change[]): { part: Part; changes: Change[] }[] {
  const grouped = groupBy(changes, ({ path }) => {
    const { block, name } = partAt(platform, path);
    return JSON.stringify([block, name]);
  });
  return [...grouped.values()].map((changes) => ({ part: partAt(platform, changes[0]?.path ?? []), changes }));
}

/** The call that edits a part of the version at that path. `key` is how the URL names the part, if it has a name. */
export function callOf(
  part: Part,
  action: EditAction,
  version: Segments,
  key?: string,
): { method: Exclude<Method, 'GET'>; path: Segments } {
  const { block, rawKey = block } = part;
  const kind = [...version, ...(isExtra(block) ? rawKey.split('/') : [listPathOf(block)])];
  if (action === 'create') return { method: 'POST', path: kind };
  const path = key === undefined ? kind : [...(block === 'rate_limiter' ? ['rate-limiters'] : kind), key];
  if (action === 'delete') return { method: 'DELETE', path };
  if (action === 'make-main') return { method: 'PUT', path: [...path, 'main'] };
  return { method: block === IMAGE_SETTINGS ? 'PATCH' : 'PUT', path };
}

export function isAddressedById({ block }: Part): boolean {
  return block === 'rate_limiter' || block === 'resource_link';
}

/** Undefined when the version has no such part. */
export function rawPart(version: JsonObject, { rawKey, name }: Part): JsonObject | undefined {
  if (rawKey === undefined) return version;
  return [own(version, rawKey)]
    .flat()
    .filter(isObject)
    .find((one) => name === undefined || one.name === name);
}

export async function readPart(
  client: FastlyClient,
  ref: VersionRef,
  platform: Platform,
  part: Part,
): Promise<JsonObject | undefined> {
  const raw = isExtra(part.block)
    ? await readExtra(client, ref, platform, part.block)
    : (await readCore(client, ref, platform)).raw;
  return rawPart(raw, part);
}

const NOUNS: Readonly<Record<string, string>> = {
  acl: 'ACL',
  dynamicsnippet: 'dynamic snippet',
  gzip: 'gzip policy',
  healthcheck: 'health check',
  http3: 'HTTP/3',
  [IMAGE_SETTINGS]: "the image optimizer's settings",
  settings: "the version's settings",
  vcl: 'VCL file',
};

/** Such as `health check “ping”`. */
export function titleOf([block = '', name]: readonly (string | undefined)[]): string {
  const noun = own(NOUNS, block) ?? block.replace(/^logging_(.*)/, '$1 log').replaceAll('_', ' ');
  return name === undefined ? noun : `${noun} ${quoted(name)}`;
}
