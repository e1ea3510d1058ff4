// @module-tag long
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listen } from '../../mocks/listen.ts';
import { COMMAND, driftline } from '../support/command.ts';
import { temporaryFolder } from '../support/files.ts';
import { createWorld, EAST } from '../support/world.ts';

const TOKEN = 'an-access-token-for-the-tests';
const TTL = ['--path', 'default_ttl'];

async function setUp() {
  const world = await createWorld();
  const server = await listen(world.fastly.fetch);
  onTestFinished(server.close);
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'terraform.tfstate'), world.states[0].text);
  const env = { FASTLY_API_URL: server.url, FASTLY_API_KEY: world.fastly.token, DRIFTLINE_ACCESS_TOKEN: TOKEN };
  const run = (args, input = '') => driftline(['repair', ...args], { cwd, env, input });
  return {
    ...world,
    run,
    repair: (args, input = '') => run([...args, '--allow-repairs'], input),
    paths: async () => (await world.scan()).paths,
    async serve() {
      const child = spawn(process.execPath, [COMMAND, 'serve', '--port', '0', '--allow-repairs'], { cwd, env });
      onTestFinished(async () => void (child.kill() && (await once(child, 'exit'))));
      return /http:\S+/.exec(String(await once(child.stdout, 'data')))[0].split('?')[0];
    },
  };
}

async function drifted() {
  const world = await setUp();
  world.account.change('shop', { settings: { default_ttl: 60 }, backend: [{ name: 'static', port: 81 }] });
  return world;
}

describe('driftline repair', { timeout: 90_000 }, () => {
  test('--dry-run shows the steps, writes nothing and exits 2', async () => {
    const { run, writes } = await drifted();
    const { exit, stdout } = await run(['shop', ...TTL, '--dry-run']);
    expect(stdout).toMatch(
      /default_ttl: 60 → 3600.*Steps.*PUT \/service\/shop\/version\/2\/clone.*Effect on traffic.*Undo/s,
    );
    expect([exit, writes()]).toEqual([2, []]);
  });

  test('asks first, repairs only the paths that are named, and can undo that', async () => {
    const { repair, writes, paths } = await drifted();
    expect(await repair(['shop', ...TTL], 'n\n')).toMatchObject({
      exit: 1,
      stdout: expect.stringContaining('cancelled'),
    });
    expect(await repair(['shop', ...TTL])).toMatchObject({ exit: 1, stderr: expect.stringContaining('--yes') });
    expect(writes()).toEqual([]);

    const { exit, stdout, stderr } = await repair(['shop', ...TTL], 'y\n');
    expect([exit, await paths()]).toEqual([0, ['changed backend > static > port']]);
    expect(stderr).toMatch(/✓ Clone v2/);
    expect(await repair(['shop', ...TTL, '--yes'])).toMatchObject({
      exit: 0,
      stdout: 'Nothing differs at those paths.\n',
    });

    const undone = await repair(['--undo', /--undo (\S+)/.exec(stdout)[1], '--yes', '--format', 'json']);
    expect(JSON.parse(undone.stdout)).toMatchObject({ schema: 1, repair: { status: 'succeeded' } });
    expect(await paths()).toHaveLength(2);
  });

  test('--yes does not stand for a typed name', async () => {
    const { account, repair, writes, paths } = await setUp();
    account.change('shop', { backend: [{ name: 'extra', address: 'extra.example.com' }] });
    const removal = ['shop', '--path', 'backend > extra', '--yes'];
    expect(await repair(removal)).toMatchObject({ exit: 1, stderr: expect.stringContaining('--confirm-name') });
    expect(await repair([...removal, '--confirm-name', 'blog'])).toMatchObject({ exit: 1 });
    expect(writes()).toEqual([]);
    expect([(await repair([...removal, '--confirm-name', 'shop'])).exit, await paths()]).toEqual([0, []]);
    // A runbook can be run twice, and may name a kind of block that this service has none of.
    expect((await repair([...removal, '--path', 'healthcheck > * > path'])).exit).toBe(0);
  });

  test('--yes removes what only live has only where a path or an offer names it', async () => {
    const { account, repair, writes } = await setUp();
    account.change('shop', { director: [{ name: 'pool', backends: [EAST, 'west', 'static'] }] });
    const { exit, stderr } = await repair(['shop', '--yes', '--confirm-name', 'shop']);
    expect([exit, writes(), stderr]).toEqual([1, [], expect.stringMatching(/removes director › .*--path or --offer/)]);
  });

  test('--path limits an --offer too', async () => {
    const { account, repair, writes } = await drifted();
    account.change('shop', { http3: true });
    const { exit, stderr } = await repair(['shop', ...TTL, '--offer', 'restore-all', '--yes']);
    expect([exit, writes(), stderr]).toEqual([1, [], expect.stringContaining('which no --path names')]);
    expect((await repair(['shop', ...TTL, '--offer', 'restore-draft', '--yes'])).exit).toBe(0);
  });

  test('--path does not call a deleted service repaired', async () => {
    const { account, repair } = await setUp();
    account.deactivate('shop');
    account.deleteService('shop');
    expect(await repair(['shop', ...TTL, '--yes'])).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining('no longer has'),
    });
  });

  test('exits 3 when it is interrupted, and is finished by --continue', async () => {
    const { fastly, repair, paths } = await drifted();
    fastly.faults.on({ method: 'PUT', path: /activate/, times: 1 }).respond(429);
    const { exit, stdout } = await repair(['shop', '--yes']);
    expect([exit, (await paths()).length]).toEqual([3, 2]);
    expect((await repair(['--continue', /--continue (\S+)/.exec(stdout)[1], '--yes'])).exit).toBe(0);
    expect(await paths()).toEqual([]);
  });

  test('goes through a running dashboard, whose holds it respects', async () => {
    const { run, repair, serve, paths } = await drifted();
    const url = await serve();
    expect(await repair(['shop', '--yes'])).toMatchObject({ exit: 1, stderr: expect.stringContaining('--server') });
    await fetch(`${url}api/holds`, {
      method: 'POST',
      headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' },
      body: JSON.stringify({ service: 'shop', path: ['backend'], reason: 'Hotfix', until: Date.now() + 600_000 }),
    });
    expect(await run(['shop', '--server', url, '--path', 'backend', '--yes'])).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining('is held'),
    });
    expect((await run(['shop', '--server', url, '--yes'])).exit).toBe(0);
    expect(await paths()).toEqual(['changed backend > static > port']);
  });

  test.each([
    [['shop', '--yes'], /read-only/],
    [['blog', '--dry-run'], /No state holds a service/],
    [['shop', '--path', 'backend.static', '--dry-run'], /joined by " > "/],
    [['shop', '--path', 'backend > statik', '--yes'], /"backend › statik" matches no field/],
    [['shop', ...TTL, '--path', 'backend > * > wieght', '--dry-run'], /"backend › \* › wieght" matches no field/],
    [['--undo', 'any', ...TTL], /cannot be used with.*--path/],
    [['--yes'], /Name a service/],
  ])('refuses %o', async (args, message) => {
    const { run, writes } = await drifted();
    expect(await run(args)).toMatchObject({ exit: 1, stderr: expect.stringMatching(message) });
    expect(writes()).toEqual([]);
  });
});
