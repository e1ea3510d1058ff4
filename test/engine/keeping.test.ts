import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Libsql from 'libsql';
import { describe, expect, test } from 'vitest';
import { ExportedEpisode } from '../../src/api/export.ts';
import { DAY } from '../../src/core/time/clock.ts';
import { fastly } from '../../src/providers/fastly/index.ts';
import { createApi } from '../../src/proxy/api.ts';
import { temporaryFolder } from '../support/files.ts';
import { SHARE } from '../support/sample.ts';
import { createWorld } from '../support/world.ts';

const setTtl = ({ account }, default_ttl) => account.change('shop', { settings: { default_ttl } });

function get({ engine }, path) {
  const api = createApi({ engine: () => engine, identify: () => ({ name: 'ana', role: 'viewer' }), logger: console });
  return api.request(`/api${path}`);
}

/** Without the write-ahead log, whose size does not depend on the number of scans. */
function bytesOfPages(path) {
  const database = new Libsql(path);
  const [{ bytes }] = database
    .prepare('select page_count * page_size as bytes from pragma_page_count, pragma_page_size')
    .all();
  database.close();
  return bytes;
}

test('quiet scans grow the store by less than 1 MB per 10,000', { tags: 'scaled', timeout: 600_000 }, async () => {
  const folder = temporaryFolder();
  const service = {
    id: 'shop',
    name: 'shop',
    domain: [{ name: 'shop.example.com' }],
    backend: [{ name: 'origin', address: 'example.com' }],
  };
  const world = await createWorld({ service, database: join(folder, 'store.db'), providers: [fastly] });
  const size = () => readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  setTtl(world, 60);
  await world.scan();
  const [before, pagesBefore] = [size(), bytesOfPages(join(folder, 'store.db'))];
  for (let scan = 0; scan < 10_000 * SHARE; scan++) {
    world.clock.advance(15_000);
    await world.engine.scanner.refresh();
    await world.engine.history.catchUp();
  }
  expect(size() - before).toBeLessThan(1_000_000);
  expect(bytesOfPages(join(folder, 'store.db')) - pagesBefore).toBeLessThan(1_000_000 * SHARE);
  const { outcomes, observations } = await world.view();
  expect([outcomes, observations.at(-1).to]).toEqual([['open'], world.clock.now()]);
});

test('retention drops what is over, and never an open episode, the latest result or the audit log', async () => {
  const world = await createWorld();
  world.account.change('shop', { settings: { default_ttl: 60 } });
  world.account.deactivate('shop');
  await world.scan();
  await world.confirm(await world.prepare('activate'));
  const audit = await world.auditActions();
  const kept = async () => {
    const { episodes, repairs } = await world.engine.views.service(world.service, { from: 0, hours: 24 });
    return { episodes: episodes.map(({ outcome }) => outcome ?? 'open').sort(), repairs: repairs.length };
  };
  const watchAfter = async (days) => {
    world.clock.advance(days * DAY);
    let pauses = 0;
    const clock = {
      now: world.clock.now,
      sleep: (ms) => new Promise(() => (pauses += Number(ms > 26_000 && ms <= 30_000))),
    };
    world.restart({ transport: { fetch: world.fastly.fetch, clock } });
    world.engine.watch();
    await expect.poll(() => pauses, { timeout: 30_000 }).toBeGreaterThanOrEqual(3);
    await world.engine.stop();
  };

  await watchAfter(399);
  expect(await kept()).toEqual({ episodes: ['open', 'repaired'], repairs: 1 });
  await watchAfter(2);
  expect(await kept()).toEqual({ episodes: ['open'], repairs: 0 });
  expect(await world.auditActions()).toEqual(audit);

  await world.store.retention.dropBefore(world.clock.now() + DAY);
  expect(await world.view()).toMatchObject({ paths: ['changed default_ttl'], outcomes: ['open'] });
});

test('retention leaves nothing of a service that was retired long ago', async () => {
  const world = await createWorld();
  await world.scan();
  await world.engine.holds.setStandby(world.service, { isStandby: true, reason: 'Retiring' }, 'ana');
  const { cursors, standby, services, retention } = world.store;
  const kept = async () =>
    [
      await cursors.get('fastly:shop'),
      await cursors.state('fastly:shop'),
      (await standby.all()).size,
      (await services.names()).size,
    ].map(Boolean);
  await retention.dropBefore(world.clock.now() + DAY);
  expect(await kept()).toEqual([true, true, true, true]);
  await services.retire('fastly:shop', world.clock.now());
  await retention.dropBefore(world.clock.now() + DAY);
  expect(await kept()).toEqual([false, false, false, false]);
});

describe('the export', () => {
  async function withEpisodes() {
    const world = await createWorld();
    setTtl(world, 60);
    await world.scan();
    world.account.activate('shop', 1);
    await world.scan();
    world.account.change('shop', {
      settings: { default_host: '=HYPERLINK("x"),\nmore' },
      'logging/datadog': [{ name: 'dd', token: 'SECRET-2' }],
    });
    await world.scan();
    return world;
  }

  test('as JSON has every episode, or those of a range', async () => {
    const world = await withEpisodes();
    const { episodes } = await (await get(world, '/episodes')).json();
    expect(ExportedEpisode.array().parse(episodes)).toMatchObject([
      { service: 'shop', path: ['default_ttl'], state: 3600, live: 60, status: 'ended', outcome: 'reverted' },
      { path: ['default_host'], status: 'new', endedAt: null },
      { live: '(secret)' },
    ]);
    expect((await (await get(world, `/episodes?from=${world.clock.now()}`)).json()).episodes).toHaveLength(2);
    expect((await (await get(world, '/episodes?service=fastly:other')).json()).episodes).toEqual([]);
  });

  test('as CSV quotes text, and keeps a formula from running', async () => {
    const answer = await get(await withEpisodes(), '/episodes?format=csv');
    const text = await answer.text();
    expect(answer.headers.get('content-disposition')).toContain('driftline-episodes.csv');
    expect(text.split('\r\n')).toHaveLength(5);
    expect(text).toContain(`,"'=HYPERLINK(""x""),\nmore",`);
    expect(text).not.toContain('SECRET');
  });
});

test('the stream names a service when it changes, and not after a quiet scan', async () => {
  const world = await createWorld();
  await world.scan();
  const reader = (await get(world, '/stream')).body.pipeThrough(new TextDecoderStream()).getReader();
  await world.scan();
  setTtl(world, 60);
  await world.scan();
  world.engine.updates.announce({ type: 'service', service: 'the end' });
  let text = '';
  while (!text.includes('the end')) text += (await reader.read()).value;
  await reader.cancel();
  expect(text).toMatch(/^data: {"type":"ping"}\n\n/);
  expect(text.match(/"service":"fastly:shop"/g)).toHaveLength(1);
  expect(text).toContain('{"type":"scan"}');
});
