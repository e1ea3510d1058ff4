// How Fastly pages the lists that speak JSON:API.

import { z } from 'zod';
import type { Query } from '../../../http/gateway.ts';
import type { Page } from '../../../http/paging.ts';

const PAGE_SIZE = 100;

/** Some lists have no `links`, and some no `meta` either. */
export const Meta = z.object({ total_pages: z.number().optional(), record_count: z.number().optional() }).nullish();

export function pageQuery(number = 1): Query {
  return { 'page[number]': number, 'page[size]': PAGE_SIZE };
}

export function numberedPage<T>(items: T[], meta: z.infer<typeof Meta>, number = 1): Page<T, number> {
  const hasMore = meta?.total_pages === undefined ? items.length >= PAGE_SIZE : number < meta.total_pages;
  return { items, next: hasMore ? number + 1 : null, total: meta?.record_count };
}
