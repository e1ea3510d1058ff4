// How the resources that have no versions are read.

import { compareResource } from '../../../core/diff/compare-resource.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { textAt } from '../../../core/value/value.ts';
import { type LiveObject, objectAt, type PlainResource } from '../../kit/read/plain.ts';
import { DOMAINS, FastlyClient } from '../api/client.ts';
import { Domain, SnippetContent } from '../api/schemas.ts';
import * as tables from '../fields/versionless.ts';
import { containerId } from '../kinds/contents.ts';
import { WRITE_DOMAIN, WRITE_SNIPPET } from '../repair/plain.ts';
import { allDomains } from './unmanaged.ts';

/** For an object that is one list, which comes in pages. */
function listAs(field: string, list: (client: FastlyClient, resource: Resource) => Promise<unknown>): PlainResource {
  return {
    async read(resource, { http }): Promise<LiveObject | undefined> {
      const items = await list(new FastlyClient(http), resource);
      return items === undefined ? undefined : { values: { [field]: items } };
    },
  };
}

/** The id of a service's contents is `service/object`, which serves where state marks the attribute as sensitive. */
export function serviceOf({ id, fields }: Resource): string {
  return textAt(fields, 'service_id') || (id.split('/')[0] ?? id);
}

export const DICTIONARY_ITEMS = listAs('items', (client, resource) =>
  client.dictionaryItems(serviceOf(resource), containerId(resource)),
);

export const ACL_ENTRIES = listAs('entry', (client, resource) =>
  client.aclEntries(serviceOf(resource), containerId(resource)),
);

export const SNIPPET_CONTENT = objectAt({
  path: (resource) => ['service', serviceOf(resource), 'snippet', containerId(resource)],
  schema: SnippetContent,
  write: WRITE_SNIPPET,
});

export const DOMAIN_LINK = objectAt({
  path: ({ id }) => [...DOMAINS, id],
  schema: Domain,
  write: WRITE_DOMAIN,
  listed: async ({ id }, context) => (await allDomains(context)).find((domain) => domain.id === id),
  // A domain that is taken off its service is an outage.
  isReadEveryScan: true,
});

export const DOMAIN: PlainResource = {
  ...DOMAIN_LINK,
  describe: (fields) => {
    const name = textAt(fields, 'fqdn');
    return { name, hostnames: name === undefined ? [] : [name] };
  },
  // Where a link resource says which service it belongs to, a change is that one's difference alone.
  compare: (resource, live, mask, siblings) => {
    const { service_id: _, ...ownFields } = tables.DOMAIN;
    const isLinked = siblings.some(({ kind, id }) => kind === 'domain-link' && id === resource.id);
    return compareResource(isLinked ? ownFields : tables.DOMAIN, resource, live, mask);
  },
};
