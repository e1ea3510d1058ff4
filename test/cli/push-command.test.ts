import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { planDocument } from '../../mocks/shared/plan-document.ts';
import { driftline } from '../support/command.ts';
import { temporaryFolder } from '../support/files.ts';
import { addressOf, startServing } from '../support/serving.ts';
import { PUSH_TOKEN } from '../support/team.ts';
import { createWorld } from '../support/world.ts';

const CONFIGURATION = `
sources:
  - { type: file, path: prod.tfstate }
  - { type: push, states: ['ci/*'], token: { env: DRIFTLINE_PUSH_TOKEN }, owns: [shop] }
`;

test('`driftline push` fails on an older state until it is forced', { timeout: 90_000 }, async () => {
  const world = await createWorld();
  const cwd = temporaryFolder();
  const older = world.states[0].text;
  world.writeState();
  writeFileSync(join(cwd, 'prod.tfstate'), older);
  writeFileSync(join(cwd, 'driftline.yaml'), CONFIGURATION);
  const env = { DRIFTLINE_PUSH_TOKEN: PUSH_TOKEN };
  const cdn = { FASTLY_API_URL: await addressOf(world.fastly.fetch), FASTLY_API_KEY: world.fastly.token };
  const server = await startServing({ cwd, env: { ...env, ...cdn } });
  const push = (input, ...flags) =>
    driftline(['push', 'ci/edge', '-', '--server', server.url, ...flags], { cwd, env, input });

  expect(await push(world.states[0].text)).toEqual({
    exit: 0,
    stdout: 'Pushed ci/edge, with 1 supported resource.\n',
    stderr: '',
  });
  expect(await push(older)).toEqual({ exit: 1, stdout: '', stderr: expect.stringMatching(/serial 2 to 1.*--force/) });
  expect((await push(older, '--force')).exit).toBe(0);

  const { resources } = JSON.parse(older);
  expect(await push(planDocument(resources, resources))).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/other CDN types/),
    stderr: expect.stringMatching(/driftline review/),
  });
});

test('`driftline push` says so when the name is empty, as an unset variable leaves it', async () => {
  const args = ['push', '', '-', '--server', await addressOf(() => new Response(null, { status: 404 }))];
  const result = await driftline(args, { cwd: temporaryFolder(), env: { DRIFTLINE_PUSH_TOKEN: PUSH_TOKEN } });
  expect(result).toMatchObject({ exit: 1, stderr: expect.stringMatching(/A name is/) });
});
