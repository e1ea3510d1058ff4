// The package as a user gets it, installed outside the checkout, and the built command on a current Node.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND } from '../test/support/command.ts';
import { temporaryFolder } from '../test/support/files.ts';
import { createInstallation } from '../test/support/installation.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const INSTALLING = { timeout: 400_000 };

const run = (cwd, program, ...args) => promisify(execFile)(program, args, { cwd, maxBuffer: 2 ** 26 });

async function expectToWork(program, ...leading) {
  const { cwd, fastly, env } = await createInstallation();
  const options = { cwd, env: { PATH: process.env.PATH, ...env } };
  fastly.account.deactivate('shop');
  const checked = await promisify(execFile)(program, [...leading, 'check'], options).catch((failed) => failed);
  expect(checked).toMatchObject({ code: 2, stdout: expect.stringMatching(/deactivated/i), stderr: '' });

  const demo = spawn(program, [...leading, 'demo', '--port', '0'], options);
  onTestFinished(async () => void (demo.kill() && (await once(demo, 'close'))));
  let url: string;
  for await (const line of createInterface(demo.stdout)) {
    url = /http\S+/.exec(line)?.[0];
    if (url) break;
  }
  const script = /src="([^"]+\.js)"/.exec(await (await fetch(url)).text())[1];
  expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');
  expect((await (await fetch(new URL('api/fleet', url))).json()).services.length).toBeGreaterThan(30);
}

async function expectToInstall(what) {
  const home = temporaryFolder();
  writeFileSync(join(home, 'package.json'), '{}');
  await run(home, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', what);
  const installed = readdirSync(join(home, 'node_modules'));
  expect(installed.filter((name) => /react|recharts|msw|vite|tailwind|sql\.js/.test(name))).toEqual([]);
  await expectToWork(join(home, 'node_modules/.bin/driftline'));
}

/** A repository of the files as they are now, committed or not. Building in it leaves this checkout's `dist` alone. */
async function copyOfCheckout() {
  const copy = temporaryFolder();
  const { stdout } = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of stdout.split('\0').filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(copy, file));
  await run(copy, 'git', 'init');
  await run(copy, 'git', 'add', '.');
  await run(copy, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Copy');
  return copy;
}

test('from npm pack', INSTALLING, async () => {
  const copy = await copyOfCheckout();
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  await run(copy, 'npm', 'pack');
  await expectToInstall(
    join(
      copy,
      readdirSync(copy).find((name) => name.endsWith('.tgz')),
    ),
  );
});

test('from a git URL', INSTALLING, async () => {
  await expectToInstall(`git+${pathToFileURL(await copyOfCheckout())}`);
});

test('on a current Node', async () => {
  const node = process.env.CURRENT_NODE;
  expect(Number.parseInt((await run(ROOT, node, '--version')).stdout.slice(1), 10)).toBeGreaterThanOrEqual(24);
  await expectToWork(node, COMMAND);
});
