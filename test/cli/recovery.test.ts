// A store that has lost its key, its file or a row, through the built command.
// @module-tag long
import { existsSync, mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Kysely, sql } from 'kysely';
import Libsql from 'libsql';
import { describe, expect, inject, test } from 'vitest';
import { dialectOf, storageAt } from '../../src/cli/storage.ts';
import { Store } from '../../src/store/store.ts';
import { driftline } from '../support/command.ts';
import { newDatabaseUrl } from '../support/database.ts';
import { createInstallation } from '../support/installation.ts';
import { startServing } from '../support/serving.ts';

const KEY_PLACES = [{}, { DRIFTLINE_DIGEST_KEY: 'ab'.repeat(32) }];

const SIGNING = {
  name: 'sign',
  type: 'recv',
  content: 'set req.http.Authorization = "Bearer q8Zr2LmX0vTn4KpW7sYb1HdC";',
};

const refusal = (cause) => ({ exit: 1, stderr: expect.stringMatching(cause) });

async function newSite(from = undefined, folder = '.driftline') {
  const installation = from ?? (await createInstallation());
  const url = await newDatabaseUrl();
  const env = { ...installation.env, ...(url && { DRIFTLINE_DATABASE_URL: url }) };
  const storage = storageAt(join(installation.cwd, folder), env);
  const args = ['--data-dir', folder];
  return {
    ...{ ...installation, ...storage, env },
    start: () => startServing({ ...installation, env, args }),
    run: (...more) => driftline([...more, ...args], { ...installation, env }),
    dialect: () => dialectOf(storage),
    async sql(statement) {
      const db = new Kysely({ dialect: await dialectOf(storage) });
      await sql
        .raw(statement)
        .execute(db)
        .finally(() => db.destroy());
    },
  };
}

/** It has been stopped, with a token, and a hold on a changed secret and on one inside VCL. */
async function usedSite(env = {}) {
  const site = await newSite();
  Object.assign(site.env, env);
  site.fastly.account.change('shop', { 'logging/datadog': [{ name: 'dd', token: 'another' }], snippet: [SIGNING] });
  const server = await site.start();
  await server.call('/scans', {});
  const hold = await server.call('/holds', { service: 'shop', path: [], reason: 'Rotation', until: 'change' });
  const token = await server.call('/tokens', { name: 'grafana', role: 'viewer', days: 1 });
  await server.signal();
  return Object.assign(site, { hold, token });
}

async function standingAt(site) {
  const server = await site.start();
  await server.call('/scans', {});
  const { holds } = await server.call('/services/fastly/shop');
  const { entries } = await server.call('/audit');
  await server.signal();
  return { holds: holds.map(({ id }) => id), actions: entries.map(({ action }) => action), log: server.log };
}

describe.each(['this release', 'the release before'])('the key of a store from %s', (release) => {
  test('is never replaced unless that is asked for, and then no hold ends', async () => {
    const site = await usedSite();
    if (release !== 'this release') await site.sql('delete from bulletins');
    const own = readFileSync(site.keyFile);
    for (const [text, cause] of [
      ['cd'.repeat(32), /another digest key than the one in .*replace-key/],
      ['', /digest.key is damaged.*replace-key/],
    ]) {
      writeFileSync(site.keyFile, text);
      await expect(site.start()).rejects.toThrow(cause);
      expect(await site.run('backup', 'all.gz')).toMatchObject(refusal(cause));
    }
    writeFileSync(site.keyFile, own);
    expect((await site.run('replace-key')).stdout).toContain('Nothing was changed');
    rmSync(site.keyFile);
    await expect(site.start()).rejects.toThrow(/digest.key is missing/);
    expect(existsSync(site.keyFile)).toBe(false);

    expect(await site.run('replace-key')).toMatchObject({ exit: 0, stdout: expect.stringContaining('was replaced') });
    expect(await standingAt(site)).toMatchObject({
      holds: [site.hold.id],
      actions: ['store.key-replaced', 'access.token-issued', 'hold.placed'],
    });
  });
});

test('nothing is replaced or discarded under a running dashboard', async () => {
  const site = await newSite();
  await (await site.start()).call('/scans', {});
  for (const command of ['replace-key', 'discard-damaged'])
    expect(await site.run(command)).toMatchObject(refusal(/Stop (it|every replica) first/));
});

test('a first start that crashed before its key was saved goes on', async () => {
  const site = await newSite();
  mkdirSync(site.folder);
  writeFileSync(site.databaseFile, '');
  await (await Store.open(await site.dialect())).close();
  writeFileSync(site.keyFile, '');
  expect((await standingAt(site)).holds).toEqual([]);
});

test('a damaged hold is named by serve and by backup, is kept in the backup, and can be discarded', async () => {
  const site = await usedSite();
  await site.sql(`update holds set body = '{"cut short'`);
  const named = `holds \\(id ${site.hold.id}\\).*discard-damaged`;
  await expect(site.start()).rejects.toThrow(new RegExp(`${named}\`.\n$`));
  expect(await site.run('backup', 'all.gz')).toMatchObject(refusal(named));
  expect(String(gunzipSync(readFileSync(join(site.cwd, 'all.gz'))))).toContain('cut short');
  expect((await (await newSite(site, 'new')).run('restore', 'all.gz')).stderr).toMatch(new RegExp(named));

  const { stdout } = await site.run('discard-damaged');
  expect(stdout).toContain('place it again');
  expect(readFileSync(join(site.cwd, /Copies are in (.*)\.$/m.exec(stdout)[1]), 'utf8')).toContain('cut short');
  expect(await standingAt(site)).toMatchObject({ holds: [], actions: expect.arrayContaining(['store.discarded']) });
  expect((await site.run('backup', 'again.gz')).exit).toBe(0);
});

test('a state whose labels cannot be read is named by serve and by backup', async () => {
  const site = await usedSite();
  await site.sql(`update states set holdings = '[{'`);
  await expect(site.start()).rejects.toThrow(/damaged row: states/);
  expect(await site.run('backup', 'all.gz')).toMatchObject(refusal(/Damaged rows: states/));
});

test('damaged history is named in the log, and the dashboard runs', async () => {
  const site = await usedSite();
  await site.sql(`update audit set body = '' where position = 1`);
  await site.sql(`update bulletins set body = '{' where key != 'digest key'`);
  const { holds, log } = await standingAt(site);
  expect(holds).toEqual([site.hold.id]);
  expect(log).toContain('damaged row: audit (position 1)');
  expect(log).not.toContain('SyntaxError');
});

test('a restore suspends a token until an admin resumes it, unless access is kept', async () => {
  const site = await usedSite();
  const { id, secret } = site.token;
  const statusAt = async (server) =>
    (await server.send('/api/fleet', { headers: { authorization: `Bearer ${secret}` } })).status;
  await site.run('backup', 'all.gz');

  const restored = await newSite(site, 'restored');
  expect((await restored.run('restore', 'all.gz')).stdout).toContain('Suspended 1 token and 0 sessions');
  const server = await restored.start();
  expect(await statusAt(server)).toBe(401);
  expect((await server.call('/credentials')).credentials).toMatchObject([{ id, suspendedAt: expect.any(Number) }]);
  await server.call(`/credentials/${id}/resume`, {});
  expect(await statusAt(server)).toBe(200);
  const actions = (await server.call('/audit')).entries.map(({ action }) => action);
  expect(actions.slice(0, 3)).toEqual(['access.resumed', 'access.suspended', 'store.restored']);

  const moved = await newSite(site, 'moved');
  expect((await moved.run('restore', 'all.gz', '--keep-access')).stdout).not.toContain('Suspended');
  expect(await statusAt(await moved.start())).toBe(200);
});

test('a clock that is 500 days ahead as the command starts is waited out', async () => {
  const site = await usedSite();
  const ahead = join(site.cwd, 'ahead.cjs');
  writeFileSync(ahead, 'const { now } = Date; Date.now = () => now() + (performance.now() < 3000 ? 500 * 864e5 : 0);');
  site.env.NODE_OPTIONS = `--require ${ahead}`;
  const server = await site.start();
  const { services } = await server.call('/scans', {});
  expect(services[0].checkedAt).toBeLessThanOrEqual(Date.now());
  expect((await server.call('/credentials')).credentials).toHaveLength(1);
});

describe.runIf(inject('postgres'))('an emptied database', () => {
  test.each(KEY_PLACES)('does not start as a new store, with the environment %j', async (env) => {
    const site = await usedSite(env);
    site.env.DRIFTLINE_DATABASE_URL = await newDatabaseUrl();
    await expect(site.start()).rejects.toThrow(/holds no store, but .*postgres.used/);
  });
});

describe.skipIf(inject('postgres'))("SQLite's file", () => {
  test.each(KEY_PLACES)('is missed, with the environment %j', async (env) => {
    const site = await usedSite(env);
    await site.run('backup', 'all.gz');
    for (const [size, cause] of [
      [readFileSync(site.databaseFile).length - 4096, /damaged or cut short/],
      [4096, /cut short/],
      [50, /cut short/],
      [1, /driftline.db is empty/],
      [0, /driftline.db is empty/],
    ]) {
      truncateSync(site.databaseFile, size);
      await expect(site.start(), `at ${size} bytes`).rejects.toThrow(cause);
    }
    rmSync(site.databaseFile);
    await expect(site.start()).rejects.toThrow(/driftline.db is missing/);
    expect((await site.run('restore', 'all.gz')).exit).toBe(0);
    expect((await standingAt(site)).holds).toEqual([site.hold.id]);
  });

  test.each([
    [
      'overwritten',
      (bytes) => bytes.fill(7, bytes.indexOf('entry 300.') & ~4095, (bytes.indexOf('entry 300.') | 4095) + 1),
    ],
    ['cut short', (bytes) => bytes.subarray(0, -4096)],
  ])('that is partly %s is backed up as far as it can be read', async (_, damage) => {
    const site = await usedSite();
    const database = new Libsql(site.databaseFile);
    const insert = database.prepare(`insert into audit values (?, 1, 'fastly:shop', ?)`);
    const entry = { at: 1, actor: 'ana', action: 'test', service: 'fastly:shop' };
    database.exec('begin');
    for (let at = 10; at < 610; at++) insert.run([at, JSON.stringify({ ...entry, summary: `entry ${at}.` })]);
    database.exec('commit; pragma wal_checkpoint(truncate)');
    database.close();
    writeFileSync(site.databaseFile, damage(readFileSync(site.databaseFile)));

    expect(await site.run('backup', 'all.gz')).toMatchObject(refusal(/driftline.db is damaged/));
    const saved = String(gunzipSync(readFileSync(join(site.cwd, 'all.gz')))).match(/entry \d+/g);
    expect(new Set(saved).size).toBe(saved.length);
    expect(saved.length).toBeGreaterThan(550);
    const restored = await newSite(site, 'new');
    expect((await restored.run('restore', 'all.gz')).stderr).toContain('Rows are missing from these tables: audit');
    expect((await standingAt(restored)).holds).toEqual([site.hold.id]);
  });
});
