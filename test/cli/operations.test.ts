// What whoever runs Driftline relies on, through the built command.
// @module-tag long
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { driftline } from '../support/command.ts';
import { createInstallation, holdNext, startRepair, stopped } from '../support/installation.ts';
import { startServing } from '../support/serving.ts';

test('the probes answer anyone, the metrics need a token, and the log has every audit entry', async () => {
  const installation = await createInstallation();
  installation.fastly.account.deactivate('shop');
  const server = await startServing(installation);
  await server.call('/scans', {});
  const statuses = ['healthz', 'readyz', 'metrics'].map(async (path) => (await fetch(`${server.url}/${path}`)).status);
  expect(await Promise.all(statuses)).toEqual([200, 200, 401]);

  const metrics = await (await server.send('/metrics')).text();
  expect(metrics).toContain('driftline_open_episodes{severity="critical"} 1\n');
  expect(metrics).toMatch(/driftline_scan_age_seconds{connection="Fastly"} \d/);
  expect(metrics).toMatch(/driftline_cdn_calls_total{connection="Fastly",access="read"} [1-9]/);
  expect(metrics).toMatch(/driftline_budget_left{connection="Fastly",access="read"} \d/);

  await stopped(server, await startRepair(server, 'activate'));
  const { entries } = await server.call('/audit');
  await server.signal();
  const logged = server.log
    .trim()
    .split('\n')
    .flatMap((line) => JSON.parse(line).audit ?? []);
  expect(logged.length).toBeGreaterThan(2);
  expect(entries.toReversed()).toMatchObject(logged);
});

test('on SIGTERM it ends its streams, and leaves no write in doubt', async () => {
  const installation = await createInstallation();
  const { account, requests } = installation.fastly;
  account.change('shop', { settings: { default_ttl: 60 } });
  const server = await startServing(installation);
  const stream = await server.send('/api/stream');
  const clone = holdNext(installation.fastly, { path: /clone/ });
  const repair = await startRepair(server, 'restore');
  await clone.arrived;

  const exit = server.signal('SIGTERM');
  await stream.text();
  clone.release();
  expect(await exit).toBe(0);
  const sent = requests.writes().length;
  const { journal } = await stopped(await startServing(installation), repair);
  const unfinished = journal.filter(({ status }) => status !== 'done');
  // The next step may have been stopped before its request left, and is then known not to have happened.
  expect(['', 'failed']).toContain(unfinished.map(({ status }) => status).join());
  expect(journal[0].status).toBe('done');
  expect(requests.writes()).toHaveLength(sent);
});

test.each([
  [{ server: { host: '0.0.0.0' } }, /needs the URL that browsers will use/],
  [{ server: { host: '0.0.0.0', public_url: 'https://ops.example.com' } }, /needs a way to sign in/],
  [{ server: { public_url: 'http://ops.example.com' } }, /https/],
  [{ sign_in: { issuer: 'http://id.example.com', client_id: 'd', roles: [{ group: 'a', role: 'admin' }] } }, /https/],
])('%j is refused before anything is opened', async (configuration, cause) => {
  const { cwd } = await createInstallation(configuration);
  expect(await driftline(['serve'], { cwd })).toMatchObject({ exit: 1, stderr: expect.stringMatching(cause) });
  expect(existsSync(join(cwd, '.driftline'))).toBe(false);
});

test('a running dashboard keeps a second one out and can be backed up, and the backup restores whole or not at all', async () => {
  const installation = await createInstallation();
  const { cwd } = installation;
  const run = (...args) => driftline(args, installation);
  const refusal = (cause) => ({ exit: 1, stderr: expect.stringMatching(cause) });
  installation.fastly.account.change('shop', { 'logging/datadog': [{ name: 'dd', token: 'another' }] });
  const server = await startServing(installation);
  const episodesAt = async (one) => {
    await one.call('/scans', {});
    return (await one.call('/services/fastly/shop')).episodes.map(({ id, endedAt }) => ({ id, endedAt }));
  };
  const episodes = await episodesAt(server);
  expect(await run('serve', '--port', '0')).toMatchObject(refusal(/Another Driftline/));
  expect((await run('backup', 'all.gz')).exit).toBe(0);
  expect(statSync(join(cwd, 'all.gz')).mode & 0o777).toBe(0o600);
  expect(await run('backup', 'all.gz')).toMatchObject(refusal(/is there already/));
  await server.signal();
  expect(await run('restore', 'all.gz')).toMatchObject(refusal(/not empty/));

  const whole = readFileSync(join(cwd, 'all.gz'));
  const newer = gzipSync(String(gunzipSync(whole)).replace(/"format":\d+/, '"format":999'));
  for (const [bytes, cause] of [
    [whole.subarray(0, -20), /not a whole backup/],
    [newer, /newer release/],
  ]) {
    writeFileSync(join(cwd, 'bad.gz'), bytes);
    expect(await run('restore', 'bad.gz', '--data-dir', 'new')).toMatchObject(refusal(cause));
  }
  expect((await run('restore', 'all.gz', '--data-dir', 'new')).exit).toBe(0);
  expect(readFileSync(join(cwd, 'new/digest.key'))).toEqual(readFileSync(join(cwd, '.driftline/digest.key')));
  expect(episodes).toHaveLength(1);
  expect(await episodesAt(await startServing({ ...installation, args: ['--data-dir', 'new'] }))).toEqual(episodes);
});
