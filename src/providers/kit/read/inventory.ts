// Everything in an account, managed or not.

import type { Unmanaged } from '../../../core/diff/report.ts';
import { count } from '../../../core/text/words.ts';
import type { Inventory } from '../../provider.ts';
import type { Api } from '../apis.ts';
import type { Family } from '../family.ts';
import type { Listing, ReadContext } from './reader.ts';

export function inventoryOf({ name: provider, label }: Api, listing: Listing, more: Listing['items']): Inventory {
  const { items, unread, fault } = listing;
  const note = `${label} lists it in a form that Driftline does not understand. Please report it.`;
  const named = unread.flatMap(({ id, name }) => (id ? { id, name: name ?? id } : []));
  const others = unread.length - named.length;
  const unnamed = others > 0 ? [{ id: '', name: `${count(others, 'object')} with no id` }] : [];
  const noted = [...named, ...unnamed].map((item) => ({ ...item, serving: 'unknown' as const, note }));
  return { inventory: [...items, ...noted, ...more].map((item): Unmanaged => ({ provider, ...item })), fault };
}

/** A refusal is one line of the list, and no fault of the account's. */
export async function listFamily(family: Family, context: ReadContext): Promise<Listing['items']> {
  const { title, list } = family;
  const { fleet, cache, priority } = context;
  if (!list || fleet.length === 0) return [];
  const { value = [], fault } = await cache.occasionally('inventory', '', () => list(context), priority !== 'watch');
  return fault ? [...value, { id: '', name: title, serving: 'unknown', note: fault }] : value;
}
