import { Failure } from '../../core/failure.ts';

const MAX_PAGES = 1000;

export interface Page<Item, Cursor> {
  items: Item[];
  /** Absent or empty on the last page. */
  next?: Cursor | null;
}

/** Every item, or the first `limit`. A list that cannot be read to its end fails: what is left out would look deleted. */
export async function collect<Item, Cursor extends string | number>(
  pageAt: (cursor: Cursor | undefined) => Promise<Page<Item, Cursor>>,
  limit = Number.POSITIVE_INFINITY,
): Promise<Item[]> {
  const items: Item[] = [];
  const followed = new Set<Cursor>();
  let cursor: Cursor | undefined;
  while (items.length < limit) {
    const page = await pageAt(cursor);
    items.push(...page.items);
    if (!page.next) break;
    if (followed.has(page.next) || followed.size === MAX_PAGES) {
      throw new Failure("The backend's list never ends. Check that no proxy in front of it drops query parameters.");
    }
    cursor = page.next;
    followed.add(cursor);
  }
  return items.slice(0, limit);
}
