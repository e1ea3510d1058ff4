// The dictionaries, ACLs and dynamic snippets of a service whose contents no state manages.

import { z } from 'zod';
import { keysAt, textAt, valueAt } from '../../../core/value/value.ts';
import { ApiReader } from '../../../http/api-reader.ts';
import type { ContentsSource } from '../../kit/read/contents.ts';
import type { ManagedService } from '../../provider.ts';
import { FastlyClient, versionPath } from '../api/client.ts';
import { ANSWERS } from '../api/errors.ts';
import { ACL_ENTRIES, DICTIONARY_ITEMS, SNIPPET_CONTENT } from '../fields/versionless.ts';
import { CONTAINERS, unmanagedResult } from '../kinds/contents.ts';
import { platformOf } from '../kinds/index.ts';
import { recordedBy } from '../read/versions.ts';
import { titleOf } from '../repair/versioned/parts.ts';

/** A dictionary's time is in UTC, and does not say so. */
const Instant = z
  .string()
  .catch('')
  .transform((written) => Date.parse(written.replace(/^(\S+) (\S+)$/, '$1T$2Z')) || undefined);

export const DictionaryInfo = z
  .object({ digest: z.string(), item_count: z.number(), last_updated: Instant })
  .transform(({ digest, item_count, last_updated }) => ({ digest, size: item_count, changedAt: last_updated }));

const Snippet = z
  .object({ content: z.string().nullable(), updated_at: Instant })
  .transform(({ content, updated_at }) => ({ values: { content }, changedAt: updated_at }));

interface Declared {
  service: string;
  /** One that has it. */
  version: number;
  id: string;
  isWriteOnly: boolean;
}

type Reads = Pick<ContentsSource, 'table' | 'peek' | 'read'>;

const READS: Readonly<Record<string, (declared: Declared) => Reads>> = {
  dictionary: ({ service, version, id, isWriteOnly }) => ({
    table: DICTIONARY_ITEMS,
    peek: (http) =>
      new ApiReader(http, ANSWERS).find(
        "read the dictionary's digest",
        DictionaryInfo,
        versionPath({ service, version }, 'dictionary', id, 'info'),
      ),
    read: isWriteOnly
      ? undefined
      : (http) => new FastlyClient(http).dictionaryItems(service, id).then((items) => items && { values: { items } }),
  }),
  acl: ({ service, id }) => ({
    table: ACL_ENTRIES,
    read: (http, limit) =>
      new FastlyClient(http).aclEntries(service, id, limit).then((entry) => entry && { values: { entry } }),
  }),
  dynamicsnippet: ({ service, id }) => ({
    table: SNIPPET_CONTENT,
    read: (http) => new ApiReader(http, ANSWERS).find('read the snippet', Snippet, ['service', service, 'snippet', id]),
  }),
};

/** One that only live has is a difference, so state's are enough, and finding them takes no call. */
export function contentsOf({ id: service, resources }: ManagedService): ContentsSource[] {
  const main = resources.find(platformOf);
  const version = recordedBy(main).described;
  if (!main || version === undefined) return [];
  const byKey = new Map(resources.map((resource) => [resource.key, resource]));
  return CONTAINERS.flatMap(({ block, idField, filledBy }) =>
    keysAt(main.fields, block).flatMap((name): ContentsSource[] => {
      const id = textAt(main.fields, block, name, idField);
      const key = `${main.provider}:${filledBy}:${service}/${id}`;
      const filler = byKey.get(key);
      const isWriteOnly = Boolean(valueAt(main.fields, block, name, 'write_only'));
      const reads = id && READS[block]?.({ service, version, id, isWriteOnly });
      if (!reads || (filler && !unmanagedResult(filler))) return [];
      return [{ key, label: titleOf([block, name]), owner: filler ?? main, ...reads }];
    }),
  );
}
