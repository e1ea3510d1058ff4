// Objects that belong to the account, and that one list gives whole.

import { z } from 'zod';
import type { Resource } from '../../../core/value/resource.ts';
import type { Segments } from '../../../http/allow-list.ts';
import { ApiReader } from '../../../http/api-reader.ts';
import type { Query } from '../../../http/gateway.ts';
import { allPages, type PageReader } from '../../../http/paging.ts';
import { ifAbsent } from '../../../http/refusal.ts';
import type { Listing, ReadContext } from '../../kit/read/reader.ts';
import { Meta, numberedPage, pageQuery } from './json-api.ts';

const Items = z.array(z.unknown());
const CursorPage = z.object({
  data: Items.nullable(),
  meta: z.object({ next_cursor: z.string().nullish() }).nullish(),
});
const NumberedPage = z.object({ data: Items, meta: Meta });

type Get = <T>(what: string, schema: z.ZodType<T>, query?: Query) => Promise<T>;

/** Fastly's ways to page a list. */
const PAGINGS = {
  none: (get) => async (_at, what) => ({ items: await get(what, Items) }),
  cursor: (get, limit) => async (cursor, what) => {
    const { data, meta } = await get(what, CursorPage, { ...(limit && { limit }), ...(cursor && { cursor }) });
    return { items: data ?? [], next: meta?.next_cursor };
  },
  numbered: (get) => async (at, what) => {
    const number = Number(at ?? 1);
    const { data, meta } = await get(what, NumberedPage, pageQuery(number));
    return numberedPage(data, meta, number);
  },
} satisfies Record<string, (get: Get, limit?: number) => PageReader<unknown, string | number>>;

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
  const all: AccountList<T>['all'] = ({ once, http, answers, label }) =>
    once(`list of ${noun}`, async () => {
      const get: Get = (what, schema, query) => new ApiReader(http, answers).read(what, schema, path, query);
      const page: PageReader<unknown, string | number> = PAGINGS[paging](get, pageSize);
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
