// @module-tag long
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../mocks/listen.ts';
import { driftline } from '../support/command.ts';
import { temporaryFolder } from '../support/files.ts';
import { createWorld } from '../support/world.ts';

const CHANNELS = `notifications:
  channels:
    - { type: slack, name: planted-chat, url: { env: CHAT } }
    - { type: slack, name: planted-gone, url: { env: GONE } }
    - { type: pagerduty, routing_key: { env: KEY }, events_url: RECEIVER/v2/enqueue }
`;

async function setUp({ hasChannels = true, variables = {} } = {}) {
  const world = await createWorld();
  const received = [];
  const receive = async (request) => {
    received.push({ path: new URL(request.url).pathname, body: await request.json() });
    return new Response('planted', { status: request.url.endsWith('gone') ? 404 : 200 });
  };
  const [api, receiver] = await Promise.all([listen(world.fastly.fetch), listen(receive)]);
  onTestFinished(() => Promise.all([api.close(), receiver.close()]));
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'planted.tfstate'), world.states[0].text);
  if (hasChannels) writeFileSync(join(cwd, 'driftline.yaml'), CHANNELS.replace('RECEIVER', receiver.url));
  const env = {
    ...{ FASTLY_API_KEY: world.fastly.token, FASTLY_API_URL: api.url },
    ...{ CHAT: `${receiver.url}/chat`, GONE: `${receiver.url}/gone`, KEY: 'k'.repeat(32) },
  };
  const run = (...args) => driftline(['doctor', ...args], { cwd, env: { ...env, ...variables } });
  return { run, received, read: (name) => readFileSync(join(cwd, name), 'utf8') };
}

test('channels are tested only when asked, and one that fails fails the command', async () => {
  const { run, received } = await setUp();
  const quiet = await run('--format', 'json');
  expect([quiet.exit, received]).toEqual([0, []]);
  expect(JSON.parse(quiet.stdout)).toMatchObject({
    schema: 1,
    configuration: 'driftline.yaml',
    subjects: [{ scope: 'source' }, { scope: 'connection', name: 'Fastly', checks: expect.any(Array) }],
  });

  const { exit, stdout } = await run('--test-channels');
  expect(exit).toBe(1);
  expect(stdout).toMatch(/Channel planted-chat\n {2}✓ A test arrived[\s\S]*planted-gone\n {2}✖ .*HTTP 404/);
  expect(received.flatMap(({ body }) => body.event_action ?? [])).toEqual(['trigger', 'resolve']);
});

test('asking to test channels that there are not is no success', async () => {
  const { run } = await setUp({ hasChannels: false });
  expect(await run('--test-channels')).toMatchObject({ exit: 1, stdout: expect.stringContaining('has no channel') });
});

test('a channel setting that would stop serve is named, also when no test is asked for', async () => {
  const { run, received } = await setUp({ variables: { CHAT: undefined } });
  expect(await run()).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/! `driftline serve` will not start\. notifications\.channels\[0\]\.url: .*CHAT/),
  });
  expect(received).toEqual([]);
});

test('a channel with a bad setting fails, and the others are still tested', async () => {
  const { run, received } = await setUp({ variables: { CHAT: undefined } });
  const { exit, stdout } = await run('--test-channels');
  expect(exit).toBe(1);
  expect(stdout).toMatch(/Channel planted-chat\n {2}✖ notifications\.channels\[0\]\.url: .*CHAT/);
  expect(stdout).toMatch(/Channel pagerduty\n {2}✓ A test arrived/);
  expect(received.map(({ path }) => path).sort()).toEqual(['/gone', '/v2/enqueue', '/v2/enqueue']);
});

test('the support file is written beside the usual output, and replaces nothing', async () => {
  const { run, read } = await setUp();
  const { stdout } = await run('--test-channels', '--support-file', 'support.json', '--format', 'json');
  expect(JSON.parse(stdout).subjects).toHaveLength(5);
  const written = read('support.json');
  expect(JSON.parse(written)).toMatchObject({
    versions: { node: process.version },
    stateFormats: ['terraform-state-v4'],
    connections: [{ cdn: 'fastly', services: [{ kind: 'VCL service', setbacks: [] }] }],
  });
  expect(written).not.toMatch(/planted|shop|127\.0\.0\.1|kkkk/);

  expect(await run('--support-file', 'support.json')).toMatchObject({
    exit: 1,
    stderr: expect.stringMatching(/exists/),
  });
  expect(read('support.json')).toBe(written);
  expect(await run('--support-file', 'no/such.json')).toMatchObject({
    exit: 1,
    stderr: expect.stringMatching(/no\/such\.json could not be written\. Its folder does not exist/),
  });
});

test('a support file named - is printed alone, and no such file is written', async () => {
  const { run, read } = await setUp();
  const { stdout } = await run('--support-file', '-');
  expect(JSON.parse(stdout)).toMatchObject({ versions: { node: process.version } });
  expect(stdout).not.toMatch(/planted|shop/);
  expect(() => read('-')).toThrow('ENOENT');
});

test.each(['backup', 'restore'])('%s does not take - for the name of a file', async (command) => {
  expect(await driftline([command, '-'], { cwd: temporaryFolder() })).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('cannot go through a pipe'),
  });
});
