// What a config store or a Compute ACL holds. Where state leaves that to others, a scan only asks whether the
// store exists, since nothing else may say so.

import { z } from 'zod';
import { compareResource, type ResourceComparison } from '../../../core/diff/compare-resource.ts';
import { type FieldTable, map } from '../../../core/value/fields.ts';
import { keysAt } from '../../../core/value/value.ts';
import { ApiReader } from '../../../http/api-reader.ts';
import type { Reader } from '../../../http/gateway.ts';
import { allPages, type PageReader } from '../../../http/paging.ts';
import { ifAbsent } from '../../../http/refusal.ts';
import type { LiveObject, PlainResource } from '../../kit/read/plain.ts';
import type { AccountList } from '../api/account-list.ts';
import { FastlyClient } from '../api/client.ts';
import { manageFlag, ownerId } from '../fields/versionless.ts';
import { unmanagedResult } from '../kinds/contents.ts';
import { ANSWERS, LISTS, Store } from './api.ts';

export const STORE_ENTRIES: FieldTable = { store_id: ownerId, manage_entries: manageFlag, entries: map() };

export const ACL_ENTRIES: FieldTable = {
  compute_acl_id: ownerId,
  manage_entries: manageFlag,
  entries: map({ severity: 'high' }),
};

/** The provider reads this many entries of a Compute ACL, and no further page. */
const PROVIDER_PAGE = 100;

const AclPage = z.object({
  entries: z.array(z.object({ prefix: z.string(), action: z.string() })).nullable(),
  meta: z.object({ next_cursor: z.string().nullish() }).nullish(),
});

type Entries = { entries: Record<string, string> };

export async function storeEntries(http: Reader, id: string): Promise<Entries | undefined> {
  const entries = await new FastlyClient(http, ANSWERS).storeItems(id);
  return entries && { entries };
}

/** Actions by prefix: all, or the first `limit`. */
export async function aclEntries(http: Reader, id: string, limit?: number): Promise<Entries | undefined> {
  const page: PageReader<[string, string], string> = async (cursor, what) => {
    const path = ['resources', 'acls', id, 'entries'];
    const { entries, meta } = await new ApiReader(http, ANSWERS).read(what, AclPage, path, cursor ? { cursor } : {});
    return { items: (entries ?? []).map(({ prefix, action }) => [prefix, action]), next: meta?.next_cursor };
  };
  const listing = { label: ANSWERS.label, what: "list the Compute ACL's entries", page };
  const entries = await allPages(listing, limit).catch(ifAbsent);
  return entries && { entries: Object.fromEntries(entries) };
}

function entriesOf(
  list: AccountList<{ id: string }>,
  read: typeof storeEntries,
  compare: NonNullable<PlainResource['compare']>,
): PlainResource {
  return {
    async read(resource, context): Promise<LiveObject | undefined> {
      if (!unmanagedResult(resource)) return read(context.http, resource.id).then((values) => values && { values });
      const store = (await list.listed(resource, context)) ?? (await context.find(Store, list.path(resource)));
      return store && { values: {} };
    },
    compare: (resource, ...rest) => unmanagedResult(resource) ?? compare(resource, ...rest),
  };
}

export const READ_STORE_ENTRIES = entriesOf(LISTS['config-store'], storeEntries, (resource, live, mask) =>
  compareResource(STORE_ENTRIES, resource, live, mask),
);

export const READ_ACL_ENTRIES = entriesOf(LISTS['compute-acl'], aclEntries, (resource, live, mask) => {
  const comparison = compareResource(ACL_ENTRIES, resource, live, mask);
  return keysAt(resource.fields, 'entries').length === PROVIDER_PAGE ? withoutAdditions(comparison) : comparison;
});

/** A state with exactly one page may be cut short, so what only live has may well be in the code. */
function withoutAdditions(comparison: ResourceComparison): ResourceComparison {
  const differences = comparison.differences.filter(({ kind }) => kind !== 'added');
  if (differences.length === comparison.differences.length) return comparison;
  const reason = `The provider records only the first ${PROVIDER_PAGE} entries, so whether the code has the others is not known.`;
  return { ...comparison, differences, notCompared: [...comparison.notCompared, { path: ['entries'], reason }] };
}
