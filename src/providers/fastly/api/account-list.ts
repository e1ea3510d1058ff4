// Objects that belong to the account, and that one list gives whole.

import { z } from 'zod';
import type { Resource } from '../../../core/value/resource.ts';
import type { Segments } from '../../../http/allow-list.ts';
import { ApiReader } from '../../../http/api-reader.ts';
import type { Query } from '../../../http/gateway.ts';
import { allPages, type PageReader } from '../../../http/paging.ts';
import { ifAbsent } from '../../../http/refusal.ts';
import type { Listing, ReadContext } from '../../kit/read/reader.ts';

const Items = z.array(z.unknown());

/** Fastly's ways to page a list. `next` is the `cursor`, or the number of the page. */
const PAGINGS = {
  none: { query: (): Query => ({}), schema: Items.transform((items) => ({ items, next: undefined })) },
  cursor: {
    query: (limit?: number, cursor?: string): Query => ({ ...(limit && { limit }), ...(cursor && { cursor }) }),
    schema: z
      .object({ data: Items.nullable(), meta: z.object({ next_cursor: z.string().nullish() }).nullish() })
      .transform(({ data, meta }) => ({ items: data ?? [], next: meta?.next_cursor })),
  },
  numbered: {
    query: (size = 100, number = '1'): Query => ({ 'page[number]': number, 'page[size]': size }),
    schema: z
      .object({ data: Items, meta: z.object({ current_page: z.number(), total_pages: z.number() }) })
      .transform(({ data, meta: { current_page: at, total_pages: last } }) => ({
        items: data,
        next: at < last ? String(at + 1) : undefined,
      })),
  },
};

interface Source<T> {
  /** In the plural. */
  noun: string;
  path: Segments;
  paging: keyof typeof PAGINGS;
  pageSize?: number;
  item: z.ZodType<T>;
}

export interface AccountList<T> {
  /** By id, and read once in a pass. One that is misshapen counts as not listed. */
  all(context: ReadContext): Promise<ReadonlyMap<string, T>>;
  /** For `objectAt`. Outside a scan one object is wanted, which is cheaper to ask for. */
  listed(resource: Pick<Resource, 'id'>, context: ReadContext): Promise<T | undefined>;
  path(resource: Pick<Resource, 'id'>): Segments;
}

export function accountList<T extends { id: string }>(source: Source<T>): AccountList<T> {
  const { noun, path, paging, pageSize, item } = source;
  const { query, schema } = PAGINGS[paging];
  const all: AccountList<T>['all'] = ({ once, http, answers, label }) =>
    once(`list of ${noun}`, async () => {
      const page: PageReader<unknown, string> = (at, what) =>
        new ApiReader(http, answers).read<{ items: unknown[]; next?: string | null }>(
          what,
          schema,
          path,
          query(pageSize, at),
        );
      const items = await allPages({ label, what: `list the ${noun}`, page });
      return new Map(items.flatMap((one) => item.safeParse(one).data ?? []).map((one) => [one.id, one]));
    });
  return {
    all,
    listed: async ({ id }, context) =>
      context.purpose === 'scan' ? (await all(context).catch(ifAbsent))?.get(id) : undefined,
    path: ({ id }) => [...path, id],
  };
}

/** A family's `list`, from its lists by the kind of what they hold. */
export function inventoryOf(
  lists: Readonly<Record<string, AccountList<{ id: string; name: string }>>>,
): (context: ReadContext) => Promise<Listing['items']> {
  return async (context) => {
    const items = Object.entries(lists).map(async ([kind, { all }]) =>
      [...(await all(context)).values()].map(({ id, name }) => ({
        id,
        name,
        kind,
        serving: 'not-applicable' as const,
      })),
    );
    return (await Promise.all(items)).flat();
  };
}

/** For a type whose deletion the provider takes for an error. */
export function forgetThenApply(noun: string): string {
  return `Fastly no longer has it, and the provider fails on a deleted ${noun}. Remove it from state, and then run an apply.`;
}
