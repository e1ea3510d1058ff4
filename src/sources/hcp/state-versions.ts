import { z } from 'zod';
import { Failure } from '../../core/failure.ts';
import { allPages, type Page } from '../../http/paging.ts';
import { tolerate } from '../../http/refusal.ts';
import type { Client } from '../hosted/client.ts';
import { Instant } from '../hosted/instant.ts';
import type { EarlierState } from '../source.ts';
import { Meta, pageQuery } from './json-api.ts';

const StateVersion = z.object({
  id: z.string(),
  attributes: z.object({
    'created-at': Instant,
    status: z.string().nullish(),
    'hosted-state-download-url': z.string().nullish(),
  }),
});
const One = z.object({ data: StateVersion });
const Listing = z.object({ data: z.array(StateVersion), meta: Meta });

/** Undefined when the workspace has no state yet. */
export async function currentVersionId(client: Client, workspaceId: string): Promise<string | undefined> {
  const path = `/api/v2/workspaces/${encodeURIComponent(workspaceId)}/current-state-version`;
  return (await client.get(path, One).catch(tolerate(404)))?.data.id;
}

async function attributesOf(client: Client, id: string): Promise<z.infer<typeof StateVersion>['attributes']> {
  return (await client.get(`/api/v2/state-versions/${encodeURIComponent(id)}`, One)).data.attributes;
}

export async function createdAt(client: Client, id: string): Promise<number | undefined> {
  return (await attributesOf(client, id))['created-at'];
}

/** The download URL is a secret and may expire, so it is asked for each time and never kept. */
export async function readVersion(client: Client, id: string): Promise<Uint8Array> {
  const attributes = await attributesOf(client, id);
  if (attributes.status === 'pending') throw new Failure('The state is still being uploaded. Try again in a moment.');
  const address = attributes['hosted-state-download-url'];
  const base = client.url('/');
  if (!address || !URL.canParse(address, base)) {
    throw new Failure('No download is offered for this state. Check that the token may read state versions.');
  }
  return (await client.download(new URL(address, base))).body;
}

export function earlierVersions(
  client: Client,
  { organization, workspace, currentId }: { organization: string; workspace: string; currentId: string },
  limit: number,
): Promise<EarlierState[]> {
  const filters = { 'filter[organization][name]': organization, 'filter[workspace][name]': workspace };
  // The list is newest first, and may begin with versions saved after the workspace was listed.
  let isPastCurrent = false;
  const pageAt = async (page?: number): Promise<Page<EarlierState, number>> => {
    const { data, meta } = await client.get('/api/v2/state-versions', Listing, { ...filters, ...pageQuery(page) });
    const items: EarlierState[] = [];
    for (const { id, attributes } of data) {
      const isKept = (attributes.status ?? 'finalized') === 'finalized';
      if (isPastCurrent && isKept)
        items.push({ id, at: attributes['created-at'], read: () => readVersion(client, id) });
      isPastCurrent ||= id === currentId;
    }
    return { items, next: meta.pagination['next-page'] };
  };
  return allPages({ label: client.label, what: 'list the state versions', page: pageAt }, limit);
}
