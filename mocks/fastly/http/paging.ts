import { badRequest } from '../errors.ts';

const MAX_PAGE_SIZE = 1000;

export interface Page<T> {
  readonly items: T[];
  readonly number: number;
  readonly size: number;
  readonly count: number;
  /** Absolute URLs by relation, for the neighbours that exist. */
  readonly links: Record<string, string>;
}

export function positiveParam(url: URL, name: string, fallback: number): number {
  const value = Number(url.searchParams.get(name) ?? fallback);
  if (!Number.isInteger(value) || value < 1) throw badRequest(`Invalid value for '${name}'`);
  return value;
}

export function pageOf<T>(all: readonly T[], url: URL, numberParam: string, requestedSize: number): Page<T> {
  const size = Math.min(requestedSize, MAX_PAGE_SIZE);
  const number = positiveParam(url, numberParam, 1);
  const count = Math.max(1, Math.ceil(all.length / size));
  const linkTo = (page: number): string => {
    const link = new URL(url);
    link.searchParams.set(numberParam, String(page));
    return link.href;
  };
  const links = {
    ...(number < count && { last: linkTo(count), next: linkTo(number + 1) }),
    ...(number > 1 && { prev: linkTo(number - 1), first: linkTo(1) }),
  };
  return { items: all.slice((number - 1) * size, number * size), number, size, count, links };
}

/** The classic scheme: a bare array, with the other pages in a `Link` header. */
export function linkedPage<T>(all: readonly T[], url: URL, defaultSize: number, view: (item: T) => object): Response {
  const ordered = url.searchParams.get('direction') === 'descend' ? all.toReversed() : all;
  const { items, links } = pageOf(ordered, url, 'page', positiveParam(url, 'per_page', defaultSize));
  const link = Object.entries(links).map(([rel, href]) => `<${href}>; rel="${rel}"`);
  return Response.json(items.map(view), { headers: link.length > 0 ? { link: link.join(', ') } : {} });
}

export interface CursorPage {
  readonly data: object[];
  readonly meta: { readonly total: number; readonly limit: number; readonly next_cursor?: string };
}

/** The newer scheme: `limit`, and a `cursor` that the page before gave. */
export function cursorPage<T extends { readonly id: string }>(
  all: readonly T[],
  url: URL,
  defaultSize: number,
  view: (item: T) => object,
): CursorPage {
  const limit = Math.min(positiveParam(url, 'limit', defaultSize), Math.max(defaultSize, 100));
  const cursor = url.searchParams.get('cursor');
  const start = cursor ? all.findIndex(({ id }) => id === cursor) : 0;
  if (start < 0) throw badRequest("Invalid value for 'cursor'");
  return {
    data: all.slice(start, start + limit).map(view),
    meta: { total: all.length, limit, next_cursor: all[start + limit]?.id },
  };
}
