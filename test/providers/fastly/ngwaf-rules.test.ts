import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { when } from '../../../mocks/fastly/ngwaf/console.ts';
import { SEED } from '../../support/code.ts';
import { runToEnd } from '../../support/repairs.ts';
import { anyOf, header, wafWorld } from './ngwaf.ts';

const paths = (...values) => values.map((value) => when('path', value));
const ruleWith = (conditions) => wafWorld('workspace_rule', { conditions });
const undo = async (world, { id }) => runToEnd(world, await world.engine.repairs.prepareUndo(id, 'ben'));

describe('one edit of the conditions is one difference', () => {
  const GROUPS = [anyOf(...paths('/a', '/b')), anyOf(...paths('/c', '/d'))];
  test.each([
    [
      'a value that now sorts last',
      paths('/a', '/b', '/c'),
      paths('/z', '/b', '/c'),
      /^changed condition > path > value$/,
    ],
    ['one taken from the middle', paths('/a', '/b', '/c'), paths('/a', '/c'), /^removed condition > path#2$/],
    ['one put in front', paths('/b', '/c'), paths('/a', '/b', '/c'), /^added condition > path#\d+$/],
    ['all of one', paths('/a', '/b'), [when('ip', '192.0.2.1', 'like'), ...paths('/b')], /^changed condition > path$/],
    [
      'one in the first of two groups',
      GROUPS,
      [anyOf(...paths('/z', '/b')), GROUPS[1]],
      /^changed group_condition > any > condition > path > value$/,
    ],
    [
      "a group's operator",
      GROUPS,
      [GROUPS[0], { ...GROUPS[1], group_operator: 'all' }],
      /^changed group_condition > any#2 > group_operator$/,
    ],
  ])('%s', async (_, before, after, found) => {
    const world = await ruleWith(before);
    world.edit({ conditions: after });
    expect((await world.scan()).paths).toEqual([expect.stringMatching(found)]);
  });

  test('another order, or one said twice, is none', async () => {
    const world = await ruleWith([...paths('/a', '/b'), ...GROUPS]);
    world.edit({ conditions: [GROUPS[1], anyOf(...paths('/b', '/a')), ...paths('/b', '/a', '/a')] });
    expect((await world.scan()).paths).toEqual([]);
  });

  test('one of a type that Driftline does not know makes the rule unknown', async () => {
    const world = await ruleWith(paths('/a'));
    const body = JSON.stringify({ ...world.live(), conditions: [...paths('/a'), { type: 'script' }] });
    world.fastly.faults.on({ path: /prod\/rules\?/ }).respond(200, { body: `{"data":[${body}]}` });
    world.fastly.faults.on({ path: /prod\/rules\/./ }).respond(200, { body });
    const { report } = await world.scan();
    expect(report.resources.filter(({ status }) => status === 'unknown').map(({ kind }) => kind)).toEqual(['waf-rule']);
  });
});

describe('a repair of conditions', () => {
  test('sets the ticked one in its place, and keeps a hotfix beside it', async () => {
    const world = await ruleWith(paths('/c', '/a', '/b'));
    world.edit({ conditions: paths('/c', '/z', '/b', '/hotfix') });
    const prepared = await world.tick(({ kind }) => kind === 'changed');
    expect(prepared.plan.warnings).toEqual([expect.stringMatching(/starts blocking/)]);
    expect((await runToEnd(world, prepared)).status).toBe('succeeded');
    expect(world.live().conditions.map(({ value }) => value)).toHaveLength(4);
    expect(world.live().conditions.map(({ value }) => value)).toEqual(expect.arrayContaining(['/c', '/a', '/b']));
    expect((await world.scan()).paths).toEqual([expect.stringMatching(/^added/)]);
  });

  test('removes one from a group only when it is ticked, and the name typed', async () => {
    const world = await ruleWith([anyOf(...paths('/b', '/a'))]);
    world.edit({ conditions: [anyOf(...paths('/b', '/hotfix', '/a'))] });
    await world.scan();
    const untouched = await world.prepare('restore');
    expect(untouched.plan.steps).toEqual([]);
    const prepared = await world.tick();
    expect(prepared.plan.needsTypedName).toBe(true);
    await runToEnd(world, prepared);
    expect(world.live().conditions).toEqual([anyOf(...paths('/b', '/a'))]);
  });

  test('puts back what a refresh has copied into state', async () => {
    const world = await ruleWith([anyOf(when('path', '/a'), when('ip', '192.0.2.1'))]);
    const intended = world.live().conditions;
    await world.scan();
    world.edit({ conditions: [anyOf(when('path', '/z'), when('ip', '192.0.2.1'))] });
    await world.scan();
    world.clock.advance(3_600_000);
    await world.scan();
    world.record();
    expect((await runToEnd(world, await world.tick())).status).toBe('succeeded');
    expect(world.live().conditions).toEqual(intended);
  });

  test('never leaves a rule with none, which might block everything', async () => {
    const world = await ruleWith(paths('/a', '/b'));
    const conditions = [when('ip', '192.0.2.1', 'like')];
    world.edit({ conditions });
    const repair = await runToEnd(world, await world.tick(({ kind }) => kind === 'added'));
    expect([repair.message, world.live().conditions]).toEqual([expect.stringMatching(/no condition/), conditions]);
  });

  test('is not undone over a later edit', async () => {
    const world = await ruleWith(paths('/a', '/b'));
    world.edit({ conditions: paths('/z', '/b') });
    const repair = await runToEnd(world, await world.tick());
    world.edit({ conditions: paths('/later', '/b') });
    expect((await world.engine.repairs.prepareUndo(repair.id, 'ben')).blocker).toMatch(/changed/);
  });

  test('of any kind ends every difference, and its undo brings them back', { tags: 'long' }, async () => {
    const single = fc.tuple(fc.constantFrom('path', 'ip'), fc.constantFrom('a', 'b', 'c')).map((two) => when(...two));
    const multival = fc.tuple(fc.constantFrom('x-a', 'x-b'), fc.constantFrom('1', '2')).map((two) => header(...two));
    const several = (one) => fc.array(one, { minLength: 1, maxLength: 4 });
    const conditions = several(
      fc.oneof(
        single,
        multival,
        several(fc.oneof(single, multival)).map((all) => anyOf(...all)),
      ),
    );
    const meaning = (all) =>
      [...new Set(all.map((one) => JSON.stringify([one.field, one.value, meaning(one.conditions ?? [])])))].sort();
    const property = fc.asyncProperty(conditions, conditions, async (before, after) => {
      fc.pre(String(meaning(before)) !== String(meaning(after)));
      const world = await ruleWith(before);
      world.edit({ conditions: after });
      const repair = await runToEnd(world, await world.tick());
      expect(repair.message ?? repair.status).toBe('succeeded');
      expect(meaning(world.live().conditions)).toEqual(meaning(before));
      expect((await undo(world, repair)).status).toBe('succeeded');
      expect(meaning(world.live().conditions)).toEqual(meaning(after));
    });
    await fc.assert(property, { seed: SEED, numRuns: 20, endOnFailure: true });
  });
});

describe('a rate limit that counts by the payload of a signal', () => {
  const limit = (...client_identifiers) => ({
    rate_limit: { signal: 'site.login', threshold: 5, interval: 60, duration: 300, client_identifiers },
  });
  const [ip, payload] = [{ type: 'ip' }, { type: 'signal_payload', signal: 'site.user' }];

  test.each([
    ['in place of the address', [payload]],
    ['beside the address', [ip, payload]],
  ])('%s has its signal again after an undo', async (_, edited) => {
    const world = await wafWorld('workspace_rule', { type: 'rate_limit', ...limit(ip) });
    world.edit(limit(...edited));
    const repair = await runToEnd(world, await world.tick());
    expect(world.live().rate_limit.client_identifiers).toEqual([ip]);
    expect((await undo(world, repair)).status).toBe('succeeded');
    expect(world.live().rate_limit.client_identifiers).toEqual(edited);
  });

  test('is no drift from a state that cannot name the signal', async () => {
    const world = await wafWorld('workspace_rule', { type: 'rate_limit', ...limit(payload) });
    expect((await world.scan()).paths).toEqual([]);
  });
});

test('the code that keeps a rewritten condition says which one it replaces', async () => {
  const world = await ruleWith([...paths('/a', '/b'), header('x-env', 'test')]);
  world.edit({ conditions: [when('ip', '', 'like'), ...paths('/b'), header('x-env', 'live')] });
  await world.scan();
  const [{ code }] = (await world.engine.code.view(world.service)).snippets;
  expect(code).toMatchInlineSnapshot(`
    "resource "fastly_ngwaf_workspace_rule" "workspace_rule" {
      # Remove the condition with field "path", operator "equals", value "/a".
      condition {
        field    = "ip"
        operator = "like"
        value    = ""
      }
      multival_condition {
        field = "request_header"
        condition {
          field = "value_string"
          value = "live" # was "test"
          # …
        }
        # …
      }
      # … and the rest as it is
    }"
  `);
});

describe('secrets in conditions', () => {
  test('the value of a header whose name says secret is masked, and still repaired', async () => {
    const world = await ruleWith([anyOf(header('x-api-key', 'hunter2'))]);
    world.edit({ conditions: [anyOf(header('x-api-key', 'letmein'))] });
    const view = await world.scan();
    const repair = await runToEnd(world, await world.tick());
    expect(view.paths).toHaveLength(1);
    expect(world.live().conditions).toEqual([anyOf(header('x-api-key', 'hunter2'))]);
    expect(JSON.stringify([view, repair])).not.toMatch(/hunter2|letmein/);
  });

  test('a value that state marks is masked, whichever of its namesakes it is', async () => {
    const world = await ruleWith(paths('/a', '/hunter2'));
    const state = JSON.parse(world.states[0].text);
    state.resources.find(({ name }) => name === 'workspace_rule').instances[0].sensitive_attributes = [
      [
        { type: 'get_attr', value: 'condition' },
        { type: 'index', value: { value: 1, type: 'number' } },
        { type: 'get_attr', value: 'value' },
      ],
    ];
    world.states[0].text = JSON.stringify(state);
    expect((await world.scan()).paths).toEqual([]);
    world.edit({ conditions: paths('/a', '/letmein') });
    const view = await world.scan();
    expect(view.paths).toHaveLength(1);
    expect(JSON.stringify(view)).not.toMatch(/hunter2|letmein/);
    await runToEnd(world, await world.tick());
    expect(world.live().conditions).toEqual(paths('/a', '/hunter2'));
  });
});
