import { z } from 'zod';
import type { Query } from '../hosted/client.ts';

export const Reference = z.object({ id: z.string(), type: z.string() });
export const Relationship = z.object({ data: Reference.nullish() });

export const Meta = z.object({
  pagination: z.object({ 'next-page': z.number().nullable(), 'total-count': z.number().optional() }),
});

/** Pages are asked for by number, so the links in an answer are never followed. */
export function pageQuery(page = 1): Query {
  return { 'page[number]': page, 'page[size]': 100 };
}
