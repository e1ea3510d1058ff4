import { expect, test } from 'vitest';
import { ApiError } from '../../lib/api.ts';
import { newsOf } from './news.ts';

const fleet = (byHealth, summary = {}, more = {}) => ({
  ...{ summary: { byHealth, ...summary }, faults: [], scan: { finishedAt: 1 } },
  ...more,
});
const stale = { stale: { services: 1, oldestCheck: 0 } };

test.each([
  ['drift', fleet({ 'in-sync': 1, drifted: 1 }), null, { icon: 'calm' }],
  ['an outage beside stale data', fleet({ down: 1, unknown: 1 }, stale), null, { icon: 'down', words: '✖ 1 down' }],
  ['stale data', fleet({ unknown: 1 }, stale), null, { icon: 'unknown', words: '⚠ Stale' }],
  ['a failed read', fleet({ unknown: 1 }), null, { icon: 'unknown', words: '⚠ 1 unknown' }],
  ['an unread state', fleet({}, {}, { faults: [{}] }), null, { icon: 'unknown', words: '⚠ Not fully read' }],
  [
    'drift beside a failed read',
    fleet({ drifted: 1 }, { partlyRead: 1 }),
    null,
    { icon: 'unknown', words: '⚠ Not fully read' },
  ],
  ['the first scan', fleet({ 'in-sync': 1 }, {}, { scan: {} }), null, { icon: 'unknown' }],
  ['no answer yet', undefined, null, { icon: 'unknown' }],
  ['a lost server', fleet({ 'in-sync': 1 }), new ApiError('Gone'), { icon: 'unknown', words: '⚠ Not connected' }],
  ['a lost sign-in', fleet({ 'in-sync': 1 }), new ApiError('No', 401), { icon: 'unknown', words: 'Signed out' }],
])('the tab reports %s', (_, view, error, news) => {
  expect(newsOf(view, error)).toEqual(news);
});
