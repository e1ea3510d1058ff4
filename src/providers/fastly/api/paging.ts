import type { z } from 'zod';
import { Failure } from '../../../core/failure.ts';
import type { Answer } from '../../../http/exchange.ts';
import { bodyOf } from './answers.ts';

interface Listing<T> {
  schema: z.ZodType<T[]>;
  what: string;
  keyOf(item: T): string;
  /** Pages are asked for by number. A `Link` header's URL is never followed, so credentials cannot stray. */
  page(number: number): Promise<Answer>;
}

/** The items of every page, until one fails. */
export async function* pages<T>({ schema, what, keyOf, page }: Listing<T>): AsyncGenerator<T[]> {
  const seen = new Set<string>();
  for (let number = 1; ; number++) {
    const answer = await page(number);
    const items = bodyOf(answer, schema, number === 1 ? what : `${what}, page ${number}`);
    const hasNext = /rel="?next\b/.test(answer.headers.get('link') ?? '');
    // Items that shift between pages can also skip one, which would then look deleted.
    if (items.some((item) => seen.has(keyOf(item))) || (hasNext && items.length === 0)) {
      throw new Failure(
        `Asked to ${what}, Fastly gave pages that overlap, as when the list changes meanwhile. Try again.`,
      );
    }
    for (const item of items) seen.add(keyOf(item));
    yield items;
    if (!hasNext) return;
  }
}

export async function allPages<T>(listing: Listing<T>): Promise<T[]> {
  const read: T[][] = [];
  for await (const items of pages(listing)) read.push(items);
  return read.flat();
}
