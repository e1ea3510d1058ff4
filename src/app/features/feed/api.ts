import { keepPreviousData } from '@tanstack/react-query';
import { ChangeView, type FeedChange, type FeedFilter, FeedView } from '../../../api/feed.ts';
import type { RangeQuery } from '../../../api/requests.ts';
import { get } from '../../lib/api.ts';
import { queryOf } from '../../lib/query-string.ts';
import { type Poll, usePoll } from '../../lib/use-poll.ts';

const ENTRIES_PER_PAGE = 50;
/** The server searches only so far for one request, and a filter may match little. */
const REQUESTS_PER_PAGE = 10;

export type Search = FeedFilter & Partial<RangeQuery>;

/** The newest pages, read together so that a new entry can push none out between them. */
export function useFeed(
  search: Search,
  pages: number,
  enabled: boolean,
): Poll<FeedView & { search: Search; pages: number }> {
  return usePoll({
    queryKey: ['changes', search, pages],
    queryFn: async ({ signal }) => {
      const read = (more: Search & { cursor?: string }): Promise<FeedView> =>
        get(`/changes?${queryOf({ ...search, ...more, limit: ENTRIES_PER_PAGE })}`, FeedView);
      let view = await read({});
      for (let sent = 1; sent < pages * REQUESTS_PER_PAGE && !signal.aborted; sent++) {
        if (view.next === undefined || view.entries.length >= pages * ENTRIES_PER_PAGE) break;
        const { entries, next, searchedBackTo } = await read({ from: view.from, to: view.to, cursor: view.next });
        view = { ...view, entries: [...view.entries, ...entries], next, searchedBackTo };
      }
      return { ...view, search, pages };
    },
    placeholderData: keepPreviousData,
    enabled,
  });
}

export function useChange({ service: { provider, id }, id: change, at }: FeedChange): Poll<ChangeView> {
  const path = `/services/${encodeURIComponent(provider)}/${encodeURIComponent(id)}/change`;
  return usePoll({
    queryKey: ['service', provider, id, 'change', change, at],
    queryFn: () => get(`${path}?${queryOf({ change, at })}`, ChangeView),
  });
}
