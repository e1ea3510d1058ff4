import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../core/time/clock.ts';
import { notificationsIn } from './notifications.ts';
import { parseConfiguration } from './parse.ts';

const SIGNING_SECRET = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;

function settingsOf(yaml, environment = {}) {
  const configuration = parseConfiguration(`notifications:\n  ${yaml}`, 'driftline.yaml');
  return notificationsIn({ folder: '.', configuration }, environment, () => 'http://127.0.0.1:4180');
}

test('a secret URL keeps its query, and links never carry one', () => {
  const url = 'https://example.com/hook?sig=a%2Fb';
  const { channels, dashboardUrl } = settingsOf(
    '{ dashboard_url: "https://cdn.example.com/?token=abc", channels: [{ type: webhook, url: { env: A }, secret: { env: B } }] }',
    { A: `${url}\n`, B: SIGNING_SECRET },
  );
  expect(channels).toMatchObject([{ name: 'webhook', receiver: { url, signingKey: Buffer.alloc(32, 7) } }]);
  expect(dashboardUrl()).toBe('https://cdn.example.com');
  expect(settingsOf('channels:').dashboardUrl()).toBe('http://127.0.0.1:4180');
});

test.each([
  ['channels: [{ type: slack, url: "https://example.com/hush" }]', {}, /:2: .*url must say where the secret is/],
  ['channels: [{ type: slack, url: { env: A } }]', {}, /channels\[0\]\.url: The variable A/],
  ['channels: [{ type: slack, url: { env: A } }]', { A: 'http://example.com/hush' }, /must start with https/],
  ['heartbeat: { env: A }', { A: 'hush' }, /heartbeat must be a URL/],
  ['channels: [{ type: pagerduty, routing_key: { env: A } }]', { A: 'hush' }, /32 characters/],
  [
    'channels: [{ type: webhook, url: { env: A }, secret: { env: B } }]',
    { A: 'https://example.com', B: 'hush' },
    /openssl rand/,
  ],
  ['channels: [{ type: email }]', {}, /must be one of slack, teams, pagerduty, webhook/],
  ['channels: [{ type: slack, url: { env: A }, labels: [prod] }]', {}, /labels\[0\] matches none of the labels/],
  ['channels: [{ type: slack, url: { env: A } }, { type: slack, url: { env: B } }]', {}, /channels\[1\] needs a name/],
])('%s is refused with its cause, and no secret', (yaml, environment, cause) => {
  expect(() => settingsOf(yaml, environment)).toThrow(cause);
  expect(() => settingsOf(yaml, environment)).not.toThrow(/hush/);
});

test('retention is in days alone, so that months are not taken for minutes', () => {
  expect(parseConfiguration('retention: 90d\nsettle_time: 15m', 'a')).toEqual({
    retention: 90 * DAY,
    settle_time: 15 * MINUTE,
  });
  expect(() => parseConfiguration('retention: 6m', 'a')).toThrow('a:1: retention must be a number of days');
});
