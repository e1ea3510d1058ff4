import { z } from 'zod';
import type { StateLock } from '../../core/value/resource.ts';
import { allPages } from '../../http/paging.ts';
import { tolerate } from '../../http/refusal.ts';
import type { Client, Query } from '../hosted/client.ts';
import { Instant, since } from '../hosted/instant.ts';
import { Meta, pageQuery, Reference, Relationship } from './json-api.ts';
import type { HcpSettings } from './settings.ts';

const Listed = z.object({
  id: z.string(),
  attributes: z.object({
    name: z.string(),
    locked: z.boolean(),
    permissions: z.object({ 'can-read-state-versions': z.boolean().optional() }).optional(),
  }),
  relationships: z.object({ 'current-state-version': Relationship.optional(), 'locked-by': Relationship.optional() }),
});

/** The run, user or team that holds a lock. */
const Holder = Reference.extend({
  attributes: z
    .object({ status: z.string(), username: z.string(), name: z.string(), 'created-at': Instant })
    .partial()
    .catch({}),
});
type Holder = z.infer<typeof Holder>;

const Listing = z.object({ data: z.array(Listed), included: z.array(Holder).catch([]), meta: Meta });

export interface Workspace {
  id: string;
  name: string;
  lock: StateLock;
  mayReadState: boolean;
  /** Null when there is no state yet, and undefined when the listing does not say. */
  stateVersionId: string | null | undefined;
}

export function listWorkspaces(client: Client, settings: HcpSettings): Promise<Workspace[]> {
  const path = `/api/v2/organizations/${encodeURIComponent(settings.organization)}/workspaces`;
  return allPages<Workspace, number>({
    label: client.label,
    what: 'list the workspaces',
    keyOf: ({ id }) => id,
    async page(number) {
      const query = { ...filtersOf(settings), ...pageQuery(number) };
      // Who holds a lock is a nicety, which a server may decline to include.
      const { data, included, meta } =
        (await client.get(path, Listing, { ...query, include: 'locked_by' }).catch(tolerate(400))) ??
        (await client.get(path, Listing, query));
      const { 'next-page': next, 'total-count': total } = meta.pagination;
      return { items: data.map((listed) => workspaceOf(listed, included)), next, total };
    },
  });
}

function filtersOf({ workspaces = [], tags = [] }: HcpSettings): Query {
  const pairs = tags.filter((tag) => tag.includes('=')).map((tag) => tag.split(/=(.*)/));
  return {
    // The server searches for part of a name, which spares a large organization most of its pages.
    'search[name]': workspaces.length === 1 ? workspaces[0]?.split('*').find(Boolean) : undefined,
    'search[tags]': tags.filter((tag) => !tag.includes('=')).join(',') || undefined,
    ...Object.fromEntries(
      pairs.flatMap(([key, value], index) => [
        [`filter[tagged][${index}][key]`, key],
        [`filter[tagged][${index}][value]`, value],
      ]),
    ),
  };
}

function workspaceOf({ id, attributes, relationships }: z.infer<typeof Listed>, holders: Holder[]): Workspace {
  const current = relationships['current-state-version']?.data;
  const lockedBy = relationships['locked-by']?.data;
  const holder = lockedBy && (holders.find(({ id }) => id === lockedBy.id) ?? { ...lockedBy, attributes: {} });
  return {
    id,
    name: attributes.name,
    lock: attributes.locked
      ? { status: 'held', description: holder ? describe(holder) : 'a lock' }
      : { status: 'free' },
    mayReadState: attributes.permissions?.['can-read-state-versions'] ?? true,
    stateVersionId: current === null ? null : current?.id,
  };
}

function describe({ id, type, attributes }: Holder): string {
  if (type !== 'runs') return `a lock by ${attributes.username ?? attributes.name ?? id}`;
  const status = attributes.status ? ` (${attributes.status.replaceAll('_', ' ')})` : '';
  return `${id}${status}${since(attributes['created-at'])}`;
}
