// The built command, twice, on one real PostgreSQL.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { driftline } from '../test/support/command.ts';
import { createInstallation, holdNext, SERVICE, startRepair, stopped } from '../test/support/installation.ts';
import { addressOf, startServing } from '../test/support/serving.ts';
import { startPostgres } from './postgres.ts';

const eventually = (read) => expect.poll(read, { timeout: 40_000, interval: 100 });
const isActive = async (replica) => (await (await replica.send('/metrics')).text()).includes('driftline_active 1');
const episodesOf = async (replica) => (await replica.call('/episodes')).episodes;

async function setUp(configuration = {}, more = {}) {
  const postgres = await startPostgres();
  onTestFinished(postgres.remove);
  const installation = await createInstallation({ interval: '1s', settle_time: '1s', ...configuration });
  const env = { ...installation.env, DRIFTLINE_DATABASE_URL: postgres.url, ...more };
  const start = () => startServing({ ...installation, env: { DRIFTLINE_DIGEST_KEY: 'ab'.repeat(32), ...env } });
  /** Two that start at the same moment, the active one first. */
  const startTwo = async () => {
    const both = await Promise.all([start(), start()]);
    await eventually(async () => (await Promise.all(both.map(isActive))).filter(Boolean)).toHaveLength(1);
    await both[0].call('/scans', {});
    return (await isActive(both[0])) ? both : both.toReversed();
  };
  return { ...installation, postgres, installation, env, start, startTwo };
}

test('one replica scans for all, and when it is killed mid-scan another goes on with no episode doubled', async () => {
  const told = [];
  const hook = await addressOf(async (request) => {
    told.push(await request.json());
    return new Response();
  });
  const channels = [{ type: 'webhook', url: { env: 'HOOK' }, secret: { env: 'KEY' } }];
  const { fastly, startTwo } = await setUp({ notifications: { channels } }, { HOOK: hook, KEY: 'a'.repeat(32) });
  const [active, standby] = await startTwo();
  await eventually(() => told).toHaveLength(1);

  const stream = (await standby.send('/api/stream')).body.pipeThrough(new TextDecoderStream());
  fastly.account.change('shop', { settings: { default_ttl: 60 } });
  for await (const events of stream) if (events.includes('"fastly:shop"')) break;
  await eventually(() => episodesOf(standby)).toHaveLength(1);
  expect((await standby.call('/sources')).sources).toMatchObject([{ states: [{ name: 'prod.tfstate' }] }]);
  expect(await (await standby.send('/metrics')).text()).toContain('calls_total{connection="Fastly",access="read"} 0');

  const read = holdNext(fastly, { path: /^\/service\/shop/ });
  fastly.account.deactivate('shop');
  await read.arrived;
  await active.signal('SIGKILL');
  read.release();
  await eventually(() => isActive(standby)).toBe(true);
  await standby.call('/scans', {});
  expect((await episodesOf(standby)).map(({ rule, path }) => rule ?? path.join()).sort()).toEqual([
    'default_ttl',
    'fastly/service-deactivated',
  ]);
  const opened = () =>
    [...new Map(told.map((one) => [one.id, one])).values()].flatMap(({ data }) => data.changes ?? []);
  await eventually(opened).toHaveLength(2);
});

test('a repair whose replica is killed becomes interrupted, and is finished with no step run twice', async () => {
  const { fastly, startTwo } = await setUp();
  fastly.account.change('shop', { settings: { default_ttl: 60 } });
  const [active, standby] = await startTwo();
  const write = holdNext(fastly, { method: 'PUT', path: /settings/ });
  const { id, fingerprint } = await startRepair(standby, 'restore');
  await write.arrived;
  await active.signal('SIGKILL');
  write.release();

  expect((await stopped(standby, { id })).status).toBe('interrupted');
  const { journal } = await standby.call(`/repairs/${id}/check`, {});
  expect(fastly.account.activeVersion('shop')).toBe(2);
  const stepsDone = journal.filter(({ status }) => status === 'done').length;
  await standby.call(`/repairs/${id}/confirm`, { fingerprint, stepsDone });
  expect((await stopped(standby, { id })).status).toBe('succeeded');
  const writes = fastly.requests.writes().map(({ method, path }) => `${method} ${path}`);
  expect(writes).toEqual([...new Set(writes)]);
  await eventually(() => episodesOf(standby)).toMatchObject([{ outcome: 'repaired' }]);
  expect(await standby.signal('SIGTERM')).toBe(0);
});

test('a lost database stops a repair before any write and says why, and its return needs no restart', async () => {
  const { fastly, postgres, start } = await setUp();
  fastly.account.deactivate('shop');
  const replica = await start();
  const repair = await replica.call('/repairs', { service: SERVICE, offer: 'activate' });
  const confirm = () => replica.call(`/repairs/${repair.id}/confirm`, repair);

  postgres.stop();
  await expect(confirm()).rejects.toThrow(/^503 .*PostgreSQL does not answer/);
  expect([(await replica.send('/healthz')).status, (await replica.send('/readyz')).status]).toEqual([200, 503]);
  postgres.start();
  await eventually(async () => (await replica.send('/readyz')).status).toBe(200);
  expect(fastly.requests.writes()).toEqual([]);
  await confirm();
  expect((await stopped(replica, repair)).status).toBe('succeeded');
});

test('a backup moves a store from SQLite to PostgreSQL with its digest key, and no other key is accepted', async () => {
  const { fastly, cwd, installation, env, start } = await setUp();
  fastly.account.change('shop', { 'logging/datadog': [{ name: 'dd', token: 'another' }] });
  const before = await startServing(installation);
  await before.call('/scans', {});
  const [{ id }] = await episodesOf(before);
  await before.signal();

  expect((await driftline(['backup', 'all.gz'], installation)).exit).toBe(0);
  expect(await driftline(['restore', 'all.gz', '--data-dir', 'new'], { cwd, env })).toMatchObject({ exit: 0 });
  await expect(start()).rejects.toThrow('another digest key');
  const otherKey = { ...env, DRIFTLINE_DIGEST_KEY: 'cd'.repeat(32) };
  expect((await driftline(['backup', 'wrong.gz'], { cwd, env: otherKey })).stderr).toContain('another digest key');
  const key = readFileSync(join(cwd, 'new/digest.key'), 'utf8');
  const after = await startServing({ cwd, env: { ...env, DRIFTLINE_DIGEST_KEY: key } });
  await after.call('/scans', {});
  expect(await episodesOf(after)).toMatchObject([{ id, endedAt: null }]);
  expect((await driftline(['backup', 'again.gz'], { cwd, env: { ...env, DRIFTLINE_DIGEST_KEY: key } })).exit).toBe(0);
});
