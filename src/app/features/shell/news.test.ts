import { expect, test } from 'vitest';
import { summaryOf } from '../../../api/fleet-summary.ts';
import { ApiError } from '../../lib/api.ts';
import { newsOf } from './news.ts';

const row = (health, more = {}) => ({ verdicts: { health }, ...more });
const fleet = (services, more = {}) => ({ summary: summaryOf(services), faults: [], scan: { finishedAt: 1 }, ...more });
const stale = row('unknown', { isStale: true });
const partlyRead = row('drifted', { unknownReason: 'Its origins could not be read.' });
const maybeOff = { verdicts: { health: 'flagged', serving: 'unknown' } };

test.each([
  ['drift', fleet([row('in-sync'), row('drifted')]), null, { icon: 'calm' }],
  ['an outage beside stale data', fleet([row('down'), stale]), null, { icon: 'down', words: '✖ 1 down' }],
  ['stale data', fleet([row('in-sync'), stale]), null, { icon: 'unknown', words: '⚠ Stale' }],
  ['a failed read', fleet([row('unknown')]), null, { icon: 'unknown', words: '⚠ 1 unknown' }],
  ['an unread state', fleet([], { faults: [{}] }), null, { icon: 'unknown', words: '⚠ Not fully read' }],
  ['drift beside a failed read', fleet([partlyRead]), null, { icon: 'unknown', words: '⚠ Not fully read' }],
  ['a finding with traffic unknown', fleet([maybeOff]), null, { icon: 'unknown', words: '⚠ Not fully read' }],
  ['the first scan', fleet([row('in-sync')], { scan: {} }), null, { icon: 'unknown' }],
  ['no answer yet', undefined, null, { icon: 'unknown' }],
  ['a lost server', fleet([row('in-sync')]), new ApiError('Gone'), { icon: 'unknown', words: '⚠ Not connected' }],
  ['a lost sign-in', fleet([row('in-sync')]), new ApiError('No', 401), { icon: 'unknown', words: 'Signed out' }],
])('the tab reports %s', (_, view, error, news) => {
  expect(newsOf(view, error)).toEqual(news);
});
