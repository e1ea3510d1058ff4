// A list is read to its end or it fails, because whatever was left out would look deleted.
import { Failure } from '../core/failure.ts';
import { Absent } from './refusal.ts';

const MOST_PAGES = 1000;

/** A number counts pages or items. Text is the server's own mark, which may lead through empty pages. */
type Cursor = string | number;

export interface Page<Item, At extends Cursor> {
  items: readonly Item[];
  /** Absent or empty on the last page. */
  next?: At | null;
  /** The length of the whole list, where each page states it. */
  total?: number;
}

/** `at` is undefined for the first page. `what` is the listing's, with the number of a later page. */
export type PageReader<Item, At extends Cursor> = (at: At | undefined, what: string) => Promise<Page<Item, At>>;

export interface Listing<Item, At extends Cursor> {
  label: string;
  /** Completes "Asked to …". */
  what: string;
  page: PageReader<Item, At>;
  /** For a list whose items can move between pages. One that shows on two may have pushed another out of sight. */
  keyOf?(item: Item): string | undefined;
  mostPages?: number;
}

class ListChanged extends Failure {}

/** Page by page, for a caller that can use part of a list. */
export async function* pages<Item, At extends Cursor>(
  listing: Listing<Item, At>,
): AsyncGenerator<{ items: readonly Item[]; isLast: boolean }> {
  const { label, what, keyOf, mostPages = MOST_PAGES } = listing;
  const [followed, seen, totals] = [new Set<At>(), new Set<string>(), new Set<number | undefined>()];
  for (let at: At | undefined; ; ) {
    const { items, next, total } = await pageOf(listing, at, followed.size + 1);
    const keys = items.flatMap((item) => keyOf?.(item) ?? []);
    const isShort = keyOf !== undefined && typeof next === 'number' && items.length === 0;
    if (keys.some((key) => seen.has(key)) || isShort || totals.add(total).size > 1)
      throw new ListChanged(
        `Asked to ${what}, ${label} gave pages that overlap, as when the list changes meanwhile. Try again.`,
      );
    for (const key of keys) seen.add(key);
    const isLast = next === undefined || next === null || next === '';
    yield { items, isLast };
    if (isLast) return;
    if (followed.has(next) || followed.size + 1 === mostPages)
      throw new Failure(
        `Asked to ${what}, ${label} repeats a page or gives a list that never ends. Check its address, and that no proxy drops query parameters.`,
      );
    followed.add(next);
    at = next;
  }
}

/** Every item, or the first `limit`. A list that changed while it was read is read once more. */
export async function allPages<Item, At extends Cursor>(
  listing: Listing<Item, At>,
  limit = Number.POSITIVE_INFINITY,
): Promise<Item[]> {
  const read = async (): Promise<Item[]> => {
    const all: Item[] = [];
    if (limit <= 0) return all;
    for await (const { items } of pages(listing)) {
      for (const item of items) all.push(item);
      if (all.length >= limit) break;
    }
    return all.slice(0, limit);
  };
  return read().catch((error: unknown) => (error instanceof ListChanged ? read() : Promise.reject(error)));
}

/** Only the first page can say that a list does not exist. */
function pageOf<Item, At extends Cursor>(
  { page, what }: Listing<Item, At>,
  at: At | undefined,
  number: number,
): Promise<Page<Item, At>> {
  if (number === 1) return page(at, what);
  return page(at, `${what}, page ${number}`).catch((error: unknown) => {
    throw error instanceof Absent ? new Failure(error.message) : error;
  });
}

/** A link from an answer, if credentials may follow it. */
export function linkWithin(origin: string, link: string): URL | undefined {
  const url = URL.canParse(link) ? new URL(link) : undefined;
  return url?.origin === origin ? url : undefined;
}

/** Of a link to the next page only the query is used, and only if the rest is the list's own address. */
export function queryOfLink(
  link: string,
  list: { label: string; origin: string; path: string },
): Record<string, string> {
  const url = linkWithin(list.origin, link);
  if (url?.pathname.toLowerCase() === encodeURI(list.path).toLowerCase()) return Object.fromEntries(url.searchParams);
  throw new Failure(`${list.label} linked to a next page at another address, which is not followed.`);
}
