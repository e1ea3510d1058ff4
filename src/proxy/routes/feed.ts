import { ChangeQuery, ChangeView, FeedQuery, FeedView } from '../../api/feed.ts';
import { visibleTo } from '../authorize.ts';
import { keyIn, type Route, route, serviceIn } from '../route.ts';

export const FEED_ROUTES: readonly Route[] = [
  route({
    method: 'GET',
    path: '/changes',
    summary: 'What changed anywhere in a period, newest first, a page at a time',
    role: 'viewer',
    scope: 'filtered',
    input: FeedQuery,
    output: FeedView,
    handle: async (call) => call.engine.feed.page(call.input, await visibleTo(call)),
  }),
  route({
    method: 'GET',
    path: '/services/:provider/:id/change',
    summary: 'The diff of one change in the feed',
    role: 'viewer',
    scope: keyIn,
    input: ChangeQuery,
    output: ChangeView,
    handle: (call) => call.engine.feed.change(serviceIn(call), call.input),
  }),
];
