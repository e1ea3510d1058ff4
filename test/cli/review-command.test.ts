// @module-tag long

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serviceResource } from '../../mocks/fastly/terraform/service.ts';
import { listen } from '../../mocks/listen.ts';
import { planDocument, UNTIL_APPLY } from '../../mocks/shared/plan-document.ts';
import { LONGEST_COMMENT, markdownReview } from '../../src/cli/output/markdown-review.ts';
import { createApi } from '../../src/proxy/api.ts';
import { codeFor } from '../contract/with-code.ts';
import { driftline } from '../support/command.ts';
import { temporaryFolder } from '../support/files.ts';
import { addressOf, changed, resource, review } from '../support/review.ts';
import { createWorld } from '../support/world.ts';

const VCL = 'fastly_service_vcl';

async function setUp() {
  const world = await createWorld();
  const cwd = temporaryFolder();
  const before = [serviceResource(world.account, 'shop')];
  const run = (plan, args = [], env = {}) => driftline(['review', '-', ...args], { cwd, env, input: plan });
  return { world, cwd, before, run };
}

test('exits 2 at or above --fail-on, and 1 on an errored plan or bad input', async () => {
  const { world, before, run } = await setUp();
  const medium = planDocument(before, changed(before, VCL, { acl: [] }));
  expect(await run(medium)).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/acl › office: removed.*Skipped.*1 medium hazard/s),
  });
  const { exit, stdout } = await run(medium, ['--fail-on', 'medium', '--format', 'json']);
  expect([exit, JSON.parse(stdout)]).toMatchObject([
    2,
    {
      schema: 1,
      hazards: [{ rule: 'fastly/contents-lost', address: addressOf(before[0]), advice: expect.any(String) }],
    },
  ]);
  expect(await run(planDocument(before, [], { errored: true }))).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining('service-destroyed'),
  });
  expect(await run(world.states[0].text)).toMatchObject({ exit: 1, stderr: expect.stringContaining('not a plan') });
  expect(await run(medium, ['--state', 'gone.tfstate'])).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('gone.tfstate'),
  });
});

test('exits 1 on a plan that is not fully judged, unless a hazard outranks that or it is allowed', async () => {
  const { before, run } = await setUp();
  const user = resource('fastly_user', { id: '1' });
  const plans = {
    unread: planDocument(before, [...before, user]),
    targeted: planDocument(before, before, { complete: false }),
    'with a medium hazard': planDocument(before, [...changed(before, VCL, { acl: [] }), user]),
    'with a critical hazard': planDocument(before, [user]),
    'an unknown value': planDocument(before, changed(before, VCL, { domain: UNTIL_APPLY })),
    errored: planDocument(before, before, { errored: true }),
    'no plan': '{',
  };
  const exits = {};
  for (const [name, plan] of Object.entries(plans))
    exits[name] = (await Promise.all([run(plan), run(plan, ['--allow-incomplete'])])).map(({ exit }) => exit);
  expect(exits).toEqual({
    unread: [1, 0],
    targeted: [1, 0],
    'with a medium hazard': [1, 0],
    'with a critical hazard': [2, 2],
    'an unknown value': [0, 0],
    errored: [1, 1],
    'no plan': [1, 1],
  });
}, 60_000);

test.each(['text', 'json', 'markdown'])(
  '%s says why a refused token clears nothing, and what to do',
  async (format) => {
    const { world, before, run } = await setUp();
    const cdn = await listen(world.fastly.fetch);
    onTestFinished(() => cdn.close());
    const env = { FASTLY_API_KEY: 'revoked', FASTLY_API_URL: cdn.url };
    expect(await run(planDocument(before, before), ['--format', format], env)).toEqual({
      exit: 1,
      stdout: expect.stringMatching(/What the CDN has for “shop”.*token.*Review the plan again/s),
      stderr: expect.stringContaining('--allow-incomplete'),
    });
  },
);

test('--server reads the holds, and a dashboard that does not answer is an error', async () => {
  const { world, before: stored, run } = await setUp();
  world.account.change('shop', { settings: { default_ttl: 60 } });
  await world.engine.holds.place(
    { episode: (await world.scan()).episodes[0].id, reason: 'Sale', until: 'change' },
    'ana',
  );
  const api = createApi({
    engine: () => world.engine,
    identify: () => ({ name: 'ci', role: 'viewer' }),
    logger: console,
  });
  const server = await listen(api.fetch);
  const plan = planDocument([serviceResource(world.account, 'shop')], stored, { stored });
  const asking = () => run(plan, ['--server', server.url], { DRIFTLINE_ACCESS_TOKEN: 'any' });
  expect((await run(plan)).exit).toBe(0);
  expect(await asking()).toMatchObject({ exit: 2, stdout: expect.stringMatching(/critical.*ana holds it/s) });
  expect((await asking()).stdout).not.toContain('No state was given');
  await server.close();
  expect(await asking()).toMatchObject({ exit: 1, stderr: expect.stringContaining('did not answer') });
});

describe('as a pull-request comment', () => {
  const outsideCode = (markdown) => markdown.replace(/(?<![\\`])(`+)(?!`).*?(?<!`)\1(?!`)/g, '');

  test.each(['<img src=x> @all [a](javascript:b)', '` <img src=x> @all `` [a](b)', 'a\n# <img src=x>'])(
    'the name %j stays text',
    async (name) => {
      const { before } = await setUp();
      const hostile = changed(before, VCL, ({ acl }) => ({ name, acl: [{ ...acl[0], name }] })).map((one) => ({
        ...one,
        instances: [{ ...one.instances[0], index_key: name }],
      }));
      for (const after of [[], changed(hostile, VCL, { acl: [] })])
        expect(outsideCode(markdownReview(await review(planDocument(hostile, after))))).not.toMatch(
          /(?<!\\)(<img|\[a)|@all|^# /m,
        );
    },
  );

  test.each(['a`b', '` a `` b `'])('a command stays fit to copy with the key %j', async (key) => {
    const { before } = await setUp();
    const keyed = before.map((one) => ({ ...one, instances: [{ ...one.instances[0], index_key: key }] }));
    const markdown = markdownReview(await review(planDocument(keyed, [])));
    const address = `${addressOf(before.find(({ type }) => type === VCL))}["${key}"]`;
    expect(markdown).toContain(`\` terraform state rm '${address}' \``);
    expect(outsideCode(markdown)).not.toContain('state rm');
  });

  test('fits, keeps the worst, and says what it left out', async () => {
    const { before } = await setUp();
    const many = [...Array(900).keys()].flatMap((index) =>
      changed(before, VCL, { id: `s${index}` }).map((one) => ({ ...one, name: `s${index}` })),
    );
    const comment = markdownReview(await review(planDocument(many, changed(many.slice(0, -1), VCL, { acl: [] }))));
    expect(comment.length).toBeLessThanOrEqual(LONGEST_COMMENT);
    expect(comment).toMatch(
      /900 hazards, the worst critical.*service-destroyed.*Left out to fit a comment: \d+ hazards/s,
    );
  });
});

test('a hazard names its line in the working copy, and the configured repository is not asked', async () => {
  const { cwd, before, run } = await setUp();
  const after = changed(before, VCL, { acl: [] });
  const locations = async () => {
    const { stdout } = await run(planDocument(before, after), ['--offline', '--format', 'json']);
    return JSON.parse(stdout).hazards.map(({ location }) => location);
  };
  expect(await locations()).toEqual([undefined]);

  writeFileSync(join(cwd, 'main.tf'), `# The branch has moved every line.\n${codeFor(after)}`);
  expect(await locations()).toEqual([{ file: 'main.tf', line: 2 }]);
  const source = { type: 'file', path: 'prod.tfstate', code: { repository: `file://${cwd}/absent.git` } };
  writeFileSync(join(cwd, 'driftline.yaml'), JSON.stringify({ sources: [source] }));
  expect(await locations()).toEqual([{ file: 'main.tf', line: 2 }]);
});
