// The JSON:API forms that all of Fastly's TLS answers share.
import { pageOf, positiveParam } from '../http/paging.ts';
import type { AccountRecord } from '../model.ts';
import type { Input } from '../schema/fields.ts';

export const PATHS = {
  subscription: '/tls/subscriptions',
  activation: '/tls/activations',
  certificate: '/tls/certificates',
  /** A subscription's certificates. No recording says that the list of certificates has them, so here it has not. */
  issued: '/tls/issued',
  platform: '/tls/bulk/certificates',
  key: '/tls/private_keys',
  mutual: '/tls/mutual_authentications',
} as const;

export function domainsOf({ domains }: Input): string[] {
  return [domains].flat().map(String);
}

export function reference(type: string, id: unknown): object {
  return { id, type };
}

export function references(type: string, ids: readonly unknown[]): object {
  return { data: ids.map((id) => reference(type, id)) };
}

export function times({ createdAt, updatedAt }: AccountRecord): { created_at: string; updated_at: string } {
  return { created_at: new Date(createdAt).toISOString(), updated_at: new Date(updatedAt).toISOString() };
}

/** `answer` gives `data`, and anything that is included, for the items of one page. */
export function page<T>(all: readonly T[], url: URL, answer: (items: T[]) => object, usualSize = 100): object {
  const asked = positiveParam(url, 'page[size]', usualSize);
  const { items, number, size, count, links } = pageOf(all, url, 'page[number]', asked);
  return {
    ...answer(items),
    links: { self: url.href, first: url.href, last: url.href, prev: null, next: null, ...links },
    meta: { per_page: size, current_page: number, record_count: all.length, total_pages: count },
  };
}
