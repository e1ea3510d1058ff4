// Each format against a real receiver, and the outbox when that receiver fails.
import { createHmac } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { NotificationsView } from '../../src/api/notifications.ts';
import { DAY, MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { callFor } from '../../src/engine/notify/send.ts';
import { libsqlDialect } from '../../src/store/drivers/libsql.ts';
import { Notices } from '../../src/store/notices.ts';
import { Outbox } from '../../src/store/outbox.ts';
import { Retention } from '../../src/store/retention.ts';
import { Store } from '../../src/store/store.ts';
import { contentsOf, temporaryFolder } from '../support/files.ts';
import { createNotifyingWorld, DASHBOARD, ROUTING_KEY, SIGNING_KEY } from '../support/notifying.ts';

const LINK = `${DASHBOARD}/services/fastly/shop`;
const TITLE = 'shop · Service deactivated';

const quietWorld = async (options) => (await createNotifyingWorld(options)).settle();
const answering = (status, headers) => () => new Response('SECRET in an answer', { status, headers });
const channelOf = async (world) => NotificationsView.parse(await world.engine.notifier.view()).channels[0];

const FORMATS = {
  slack: ({ body }) =>
    expect(body).toMatchObject({
      text: `🚨 ${TITLE}`,
      blocks: [
        { type: 'header', text: { type: 'plain_text', text: `🚨 ${TITLE}` } },
        { type: 'section', text: { type: 'plain_text', text: expect.stringMatching(/^By dana\nCritical: /) } },
        { type: 'section', text: { type: 'mrkdwn', text: expect.stringContaining(`<${LINK}|Open the diff>`) } },
      ],
    }),
  teams: ({ body, path }) => {
    expect(path).toContain('?sig=');
    expect(body).toMatchObject({
      type: 'message',
      attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive' }],
    });
    expect(body.attachments[0].content).toMatchObject({
      type: 'AdaptiveCard',
      body: { 0: { type: 'RichTextBlock', inlines: [{ type: 'TextRun', text: TITLE }] } },
      actions: [{ type: 'Action.OpenUrl', url: LINK }],
    });
  },
  pagerduty: ({ body }) =>
    expect(body).toMatchObject({
      routing_key: ROUTING_KEY,
      event_action: 'trigger',
      dedup_key: expect.stringMatching(/^.{1,255}$/),
      payload: { summary: TITLE, source: 'shop', severity: 'critical' },
      links: [{ href: LINK }],
    }),
  webhook: ({ body, text, headers }, now) => {
    const signed = `${body.id}.${Math.floor(now / SECOND)}.${text}`;
    expect(headers).toMatchObject({
      'webhook-id': body.id,
      'webhook-timestamp': String(Math.floor(now / SECOND)),
      'webhook-signature': `v1,${createHmac('sha256', SIGNING_KEY).update(signed).digest('base64')}`,
    });
    expect(body).toMatchObject({
      version: 1,
      type: 'opened',
      data: { title: TITLE, url: LINK, service: { id: 'shop' } },
    });
  },
};

test.each(Object.keys(FORMATS))('%s gets its message once, with a restart between failure and retry', async (type) => {
  const folder = temporaryFolder();
  const database = join(folder, 'driftline.db');
  const world = await quietWorld({ database, channels: { [type]: {} } });
  world.answers[type] = answering(503);
  world.account.as('dana').deactivate('shop');
  await world.step();
  const waiting = await channelOf(world);
  expect(waiting).toMatchObject({
    waitingCount: 1,
    waiting: [{ attempts: 1, fault: 'The receiver answered HTTP 503.' }],
  });

  await world.engine.stop();
  await world.store.close();
  const store = await Store.open(libsqlDialect(database));
  world.start({ store });
  delete world.answers[type];
  await world.tick(10 * SECOND);
  const sentAt = world.clock.now();
  await world.step();

  const [failed, delivered] = world.calls;
  expect(world.calls.map(({ status }) => status)).toEqual([503, 202]);
  expect(delivered).toMatchObject({
    method: 'POST',
    text: failed.text,
    headers: { 'content-type': 'application/json' },
  });
  FORMATS[type](delivered, sentAt);
  expect(await channelOf(world)).toMatchObject({ waitingCount: 0, lastDelivery: { title: 'shop: opened' } });
  await store.close();
  expect(contentsOf(folder) + JSON.stringify(waiting)).not.toContain('SECRET');
});

describe('text from a configuration', () => {
  const bodyOf = (type, text) => {
    const message = {
      id: '1',
      at: 0,
      type: 'opened',
      topic: text,
      severity: 'high',
      title: text,
      lines: Array(14).fill(text),
      page: '/',
    };
    return callFor({ type, url: 'https://example.com/v2/enqueue' }, { message, link: DASHBOARD, sentAt: 0 }).body;
  };

  test.each(['slack', 'teams', 'pagerduty'])('is neither a mention nor a link in %s', (type) => {
    const body = bodyOf(type, '<!channel> @here <at>Dana</at> [a](https://evil.example) {{DATE(x)}}');
    expect(body).not.toMatch(/<!|@here|<at>|\]\(|https:\/\/evil|\{\{DATE/);
    expect(body).toContain('Dana');
  });

  test('is cut to each limit', () => {
    const long = '設定😀'.repeat(2000);
    const [header, section] = JSON.parse(bodyOf('slack', long)).blocks;
    const { payload, dedup_key } = JSON.parse(bodyOf('pagerduty', long));
    expect(header.text.text.length).toBeLessThanOrEqual(150);
    expect(section.text.text.length).toBeLessThanOrEqual(3000);
    expect(Buffer.byteLength(bodyOf('teams', '設'.repeat(5000)))).toBeLessThan(28_000);
    expect(payload.summary.length).toBeLessThanOrEqual(1024);
    expect(dedup_key.length).toBeLessThanOrEqual(255);
    expect(section.text.text.isWellFormed()).toBe(true);
  });
});

describe('the outbox', () => {
  test('backs off, and never lets a resolve overtake its trigger', async () => {
    const world = await quietWorld({ channels: { pagerduty: {} } });
    world.answers.pagerduty = answering(500);
    world.account.deactivate('shop');
    await world.step();
    const attempts = [];
    for (let tick = 0; tick < 7; tick++) {
      await world.tick(10 * SECOND);
      attempts.push(world.calls.length);
    }
    expect(attempts).toEqual([2, 2, 3, 3, 3, 3, 4]);
    delete world.answers.pagerduty;
    world.account.activate('shop', 1);
    await world.step();
    expect(world.pages()).toEqual([]);
    await world.tick(MINUTE);
    expect(world.pages()).toEqual(['trigger', 'resolve']);
  });

  test('pauses the whole channel for Retry-After, also across a restart', async () => {
    const world = await quietWorld({ services: 2, channels: { webhook: {} } });
    world.answers.webhook = answering(429, { 'retry-after': '120' });
    for (const id of world.ids) world.account.deactivate(id);
    await world.step();
    delete world.answers.webhook;
    world.start();
    await world.tick(119 * SECOND);
    expect(world.calls).toHaveLength(1);
    await world.tick(SECOND);
    expect(world.titles()).toHaveLength(2);
  });

  test('shows a refused message, and goes on with the rest', async () => {
    const world = await quietWorld({ services: 2, channels: { webhook: {} } });
    world.answers.webhook = ({ body }) => (body.data.service.id === 'shop' ? answering(400)() : undefined);
    for (const id of world.ids) world.account.deactivate(id);
    await world.step();
    await world.step();
    expect(world.calls).toHaveLength(2);
    expect(await channelOf(world)).toMatchObject({
      lastDelivery: { title: 'shop-2: opened' },
      undelivered: [{ title: 'shop: opened', fault: 'The receiver refused it with HTTP 400.' }],
    });
  });

  test('does not let a receiver that hangs hold up another', async () => {
    const world = await quietWorld();
    world.answers.webhook = () => new Promise(() => {});
    world.account.deactivate('shop');
    const stepping = world.step();
    await vi.waitFor(() => expect(world.pages()).toEqual(['trigger']), 30_000);
    expect((await channelOf(world)).waiting).toMatchObject([{ attempts: 0 }]);
    await stepping;
    expect((await channelOf(world)).waiting).toMatchObject([{ fault: 'The receiver did not answer in time.' }]);
  });

  test('follows no redirect, and gives up after three days', async () => {
    const world = await quietWorld({ channels: { webhook: { hearsUnknown: false } } });
    world.answers.webhook = answering(307, { location: '/elsewhere' });
    world.account.deactivate('shop');
    await world.step();
    await world.tick(3 * DAY);
    expect(world.calls.map(({ channel }) => channel)).toEqual(['webhook', 'webhook']);
    expect(await channelOf(world)).toMatchObject({
      waitingCount: 0,
      undelivered: [{ fault: expect.stringMatching(/Redirects/) }],
    });
  });

  test('loses nothing to a crash between noting a message and queueing it', async () => {
    const world = await quietWorld({ channels: { webhook: {} } });
    const crash = vi.spyOn(Outbox.prototype, 'add').mockRejectedValue(new Error('The power went.'));
    world.account.deactivate('shop');
    await world.step();
    crash.mockRestore();
    expect([world.logged.splice(0).length > 0, world.titles()]).toEqual([true, []]);
    world.start();
    await world.tick();
    expect(world.titles()).toEqual([TITLE]);
  });

  test('is not written to by a quiet scan, and nor are the notices', async () => {
    const world = await quietWorld();
    world.account.deactivate('shop');
    await world.step();
    const writes = [
      vi.spyOn(Notices.prototype, 'save'),
      vi.spyOn(Notices.prototype, 'remove'),
      vi.spyOn(Outbox.prototype, 'add'),
    ];
    await world.step();
    expect(writes.map(({ mock }) => mock.calls.length)).toEqual([0, 0, 0]);
    vi.restoreAllMocks();
  });
});

test('the end of a hold quotes no value', async () => {
  const world = await quietWorld({ channels: { webhook: { severity: 'critical' } } });
  world.account.change('shop', { domain: [{ name: '203.0.113.7' }] });
  await world.step();
  const [{ id: episode }] = (await world.view()).episodes;
  const { id, summary } = await world.engine.holds.place({ episode, reason: 'Test', until: 'change' }, 'ana');
  expect(summary).toContain('203.0.113.7');
  await world.tick();
  await world.engine.holds.release(id, {}, 'ana');
  await world.tick();
  expect(world.titles()).toEqual(['Hold ended: shop']);
});

test('a channel that was removed is forgotten in time, and the others are not', async () => {
  const world = await quietWorld();
  const { outbox, notices } = world.store;
  const keptAfter = async (days) => {
    world.clock.advance(days * DAY);
    const clock = { now: world.clock.now, sleep: () => new Promise(() => {}) };
    const pruned = vi.spyOn(Retention.prototype, 'dropBefore');
    world.start({ transport: { clock, fetch: world.fastly.fetch } }, { pagerduty: {} });
    world.engine.watch();
    await vi.waitFor(() => expect(pruned).toHaveResolved(), 30_000);
    pruned.mockRestore();
    await world.engine.stop();
    const isKnown = async (channel) => (await notices.of(channel)).size > 0;
    return [(await outbox.waiting('webhook')).length, await isKnown('webhook'), await isKnown('pagerduty')];
  };
  world.answers.webhook = answering(503);
  world.account.deactivate('shop');
  await world.step();
  expect(await keptAfter(2)).toEqual([1, true, true]);
  expect(await keptAfter(2)).toEqual([0, true, true]);
  expect(await keptAfter(400)).toEqual([0, false, true]);
});

test('a test message is audited, leaves no incident open, and reports a failure', async () => {
  const world = await quietWorld();
  const send = (channel) => world.engine.notifier.test({ channel }, 'ana');
  world.answers.webhook = answering(404);
  expect((await send('pagerduty')).fault).toBeUndefined();
  expect(world.pages()).toEqual(['trigger', 'resolve']);
  expect((await send('webhook')).fault).toBe('The receiver answered HTTP 404. Check its URL and key.');
  expect(await world.auditActions()).toEqual(['channel.tested', 'channel.tested']);
  await expect(send('nowhere')).rejects.toThrow('no such channel');
});

test('the heartbeat follows each scan, and stops while any connection hangs', async () => {
  const world = await createNotifyingWorld({ services: 2, channels: {} });
  const connection = (name, more) => ({
    name,
    provider: 'fastly',
    environment: () => ({ FASTLY_API_KEY: world.fastly.token, FASTLY_API_URL: 'https://fastly.invalid' }),
    ...more,
  });
  world.start({ connections: [connection('first'), connection('second', { resources: ['*2'] })] });
  const sleepers = [];
  world.clock.sleep = (ms) =>
    ms > 20 * SECOND ? new Promise((wake) => sleepers.push(wake)) : Promise.resolve(world.clock.advance(ms));
  const heartbeat = async () => (await world.engine.notifier.view()).heartbeat;
  const ended = vi.spyOn(world.engine.notifier, 'tick');
  const scanned = async (total) => {
    await vi.waitFor(() => expect(sleepers).toHaveLength(total), 30_000);
    await Promise.all(ended.mock.results.map(({ value }) => value));
  };
  const loops = world.engine.views.connections().length;
  world.engine.watch();
  await scanned(loops);
  const wakeAll = (indexes) => indexes.map((index) => sleepers[index]());
  wakeAll([...sleepers.keys()]);
  await scanned(2 * loops);
  expect(world.calls.at(-1)).toMatchObject({ channel: 'heartbeat', method: 'GET' });
  expect(await heartbeat()).toMatchObject({ heldUpBy: [], last: { fault: undefined } });

  // Every loop goes round again but one.
  world.calls.length = 0;
  world.clock.advance(10 * MINUTE);
  wakeAll([...sleepers.keys()].slice(loops, -1));
  await scanned(3 * loops - 1);
  expect(world.calls).toEqual([]);
  expect((await heartbeat()).heldUpBy).toHaveLength(1);
  await world.engine.stop();
});
