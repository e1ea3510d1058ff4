import { describe, expect, test } from 'vitest';
import { when } from '../../../mocks/fastly/ngwaf/console.ts';
import { serviceResource } from '../../../mocks/fastly/terraform.ts';
import { runToEnd } from '../../support/repairs.ts';
import { changed, hazardsOf } from '../../support/review.ts';
import { createWorld } from '../../support/world.ts';
import { createFastlyWorld } from './account.ts';
import { create, NGWAF, wafWorld } from './ngwaf.ts';

const findingsIn = ({ report }) =>
  report.resources.flatMap(({ findings }) => findings).filter(({ rule }) => rule.startsWith('fastly/waf'));
const rulesIn = (view) => findingsIn(view).map(({ rule }) => rule);

describe('a workspace that does not block', () => {
  test('switched to logging, it is one problem with its author, and one button starts blocking again', async () => {
    const world = await wafWorld();
    await world.scan();
    world.clock.advance(60_000);
    world.edit({ mode: 'log' });
    await world.scan();
    await world.engine.history.catchUp();
    const view = await world.view();
    expect([view.paths, view.rules, view.offers]).toEqual([['changed mode'], [], ['restore']]);
    expect(view.episodes.map(({ cause }) => cause?.by)).toEqual(['Marco']);

    const prepared = await world.prepare('restore');
    expect(prepared.plan.warnings).toEqual([expect.stringMatching(/starts blocking requests at once/)]);
    const repair = await runToEnd(world, prepared);
    expect([repair.status, world.live().mode]).toEqual(['succeeded', 'block']);
    const undo = await world.engine.repairs.prepareUndo(repair.id, 'ben');
    expect(undo.plan.warnings).toEqual([expect.stringMatching(/stops blocking/)]);
  });

  test('it blocks again only once its lists are put right, and an undo stops that first', async () => {
    const world = await wafWorld();
    world.edit({ mode: 'log' });
    world.account.waf.change(world.waf.workspace_list, { entries: ['0.0.0.0/0'] });
    const writesOf = ({ plan }) => plan.steps.filter(({ takesEffect }) => takesEffect).map(({ summary }) => summary);
    const writes = ['Set the entries of WAF list “Bad addresses”', 'Set the mode of WAF workspace “Production”'];
    const repair = await runToEnd(world, await world.tick());
    expect(writesOf(repair)).toEqual(writes);
    expect(writesOf(await world.engine.repairs.prepareUndo(repair.id, 'ben'))).toEqual(writes.toReversed());
  });

  test.each([
    ['cannot be read', [403]],
    [
      'do not name the workspace',
      [200, { body: '{"data":[{"id":"1","attributes":{"event_type":"ngwaf.workspace.update","user_id":"u"}}]}' }],
    ],
  ])('where the events %s, it has no author', async (_, answer) => {
    const world = await wafWorld();
    world.fastly.faults.on({ path: /^\/events/ }).respond(...answer);
    await world.scan();
    world.edit({ mode: 'log' });
    await world.scan();
    await world.engine.history.catchUp();
    expect((await world.view()).episodes.map(({ cause }) => cause?.by)).toEqual([undefined]);
  });

  test.each([
    ['log', 'fastly/waf-logs-only'],
    ['off', 'fastly/waf-off'],
  ])('with %s in state too, it is a finding that may be a choice', async (mode, rule) => {
    const world = await wafWorld('workspace', { mode });
    expect(findingsIn(await world.scan())).toMatchObject([{ rule, mayBeChoice: true }]);
  });

  test('in a state, it is not told again on the services that use it', async () => {
    const world = await wafWorld('workspace', { mode: 'log' });
    world.account.enableProduct('shop', 'ngwaf', { workspace_id: 'prod' });
    expect(rulesIn(await world.scan('shop'))).toEqual([]);
  });
});

describe.each([
  ['declares its products', true],
  ['leaves its products out', false],
])('a service whose state %s, on a workspace in no state', (_, products) => {
  async function protectedShop(settings = {}) {
    const world = await createWorld();
    const { account } = world;
    const [workspace] = ['prod', 'trial'].map((id) => account.waf.createWorkspace(id, {}, id));
    const configure = (more) => account.enableProduct('shop', 'ngwaf', { workspace_id: 'prod', ...more });
    configure(settings);
    world.writeState(serviceResource(account, 'shop', { products }));
    return Object.assign(world, { workspace, configure, first: await world.scan() });
  }

  test('has a finding while that workspace only logs, which a refusal does not end', async () => {
    const world = await protectedShop();
    expect(rulesIn(world.first)).toEqual([]);
    world.account.waf.change(world.workspace, { mode: 'log' });
    expect(findingsIn(await world.scan())).toMatchObject([{ rule: 'fastly/waf-logs-only', severity: 'high' }]);
    world.fastly.faults.on({ path: /^\/ngwaf/ }).respond(403);
    const view = await world.scan();
    expect([rulesIn(view), view.statuses]).toEqual([['fastly/waf-logs-only'], ['in-sync']]);
    expect(JSON.stringify(view.report.resources[0].notCompared)).toMatch(/access to the Next-Gen WAF/);
  });

  test.each([
    ['switched off', ({ account }) => account.disableProduct('shop', 'ngwaf'), 'enabled', 'fastly/waf-product-off'],
    ['ramped down', ({ configure }) => configure({ traffic_ramp: 40 }), 'traffic_ramp', 'fastly/waf-ramped-down'],
    ['moved', ({ configure }) => configure({ workspace_id: 'trial' }), 'workspace_id', 'fastly/waf-moved'],
  ])('is told once that its WAF was %s, also after a restart', async (_, act, field, rule) => {
    const world = await protectedShop();
    world.restart();
    act(world);
    const view = await world.scan();
    expect([...view.paths, ...rulesIn(view)]).toEqual([
      products ? `changed product_enablement > ngwaf > ${field}` : rule,
    ]);
  });

  test('may have chosen a ramp that was always low', async () => {
    const { first } = await protectedShop({ traffic_ramp: 10 });
    expect(findingsIn(first)).toMatchObject([{ rule: 'fastly/waf-ramped-down', mayBeChoice: true }]);
  });
});

describe('calls', () => {
  const callsOf = (world) => world.fastly.requests.all().filter(({ path }) => path.startsWith('/ngwaf'));
  async function costOf(world, act) {
    const before = callsOf(world).length;
    await act();
    return callsOf(world).length - before;
  }

  test('an account without a WAF makes none', async () => {
    const world = await createWorld();
    expect(await costOf(world, () => world.scan())).toBe(0);
  });

  test('each list is read once, and a quiet scan reads only the workspaces', async () => {
    const own = await createFastlyWorld();
    own.world.writeState(serviceResource(own.account, 'shop'), NGWAF.resources({ ...own, ...NGWAF.arrange(own) }));
    await own.readState();
    const costs = [];
    for (let scan = 0; scan < 6; scan++)
      costs.push((await own.look()).calls.filter((path) => path.startsWith('/ngwaf')).length);
    expect(costs).toEqual([11, 1, 1, 1, 11, 1]);
  });

  test('250 rules take three pages, and one call to be sure where pages start', async () => {
    const world = await wafWorld();
    for (let n = 1; n < 250; n++) world.waf[`rule_${n}`] = create(world, 'workspace_rule');
    world.record();
    expect(await costOf(world, () => world.scan())).toBe(14);
    expect(new Set((await world.view()).statuses)).toEqual(new Set(['in-sync']));
  });

  test('what an empty list leaves out is not deleted', async () => {
    const world = await wafWorld();
    world.fastly.faults
      .on({ path: /^\/ngwaf\/v1\/workspaces(\/prod\/[a-z-]+)?(\?|$)/ })
      .respond(200, { body: '{"data":[]}' });
    expect(new Set((await world.scan()).statuses)).toEqual(new Set(['in-sync']));
  });
});

test('a plan that loosens the WAF is a hazard, and one that tightens it is none', async () => {
  const { recorded } = await wafWorld();
  const WEAKENED = 'fastly/waf-weakened';
  const thresholds = { one_minute: 500, ten_minutes: 60, one_hour: 100, immediate: false };
  for (const [type, edit, hazard, isOneWay = true] of [
    ['workspace', { mode: 'log' }, 'high fastly/waf-disabled'],
    ['workspace', { attack_signal_thresholds: [thresholds] }, `medium ${WEAKENED}`],
    ['workspace_rule', { enabled: false }, `high ${WEAKENED}`],
    ['account_rule', { action: [{ type: 'allow', signal: '' }] }, `high ${WEAKENED}`],
    ['account_rule', { applies_to: ['prod'] }, `medium ${WEAKENED}`],
    ['workspace_rule', { condition: [{ ...when('path', '/b'), type: undefined }] }, `medium ${WEAKENED}`, false],
    ['workspace_list', { entries: ['192.0.2.1'] }, `medium ${WEAKENED}`],
    ['thresholds', { action: 'log' }, `high ${WEAKENED}`],
    ['thresholds', { limit: 100 }, `medium ${WEAKENED}`],
    ['virtual_patches', { enabled: false }, `high ${WEAKENED}`],
    ['redaction', { field: 'other' }, `medium ${WEAKENED}`, false],
  ]) {
    const looser = changed(recorded, `fastly_ngwaf_${type}`, edit);
    expect.soft(await hazardsOf(recorded, looser), JSON.stringify(edit)).toEqual([hazard]);
    if (isOneWay) expect.soft(await hazardsOf(looser, recorded), JSON.stringify(edit)).toEqual([]);
  }
  const byDefault = changed(recorded, 'fastly_ngwaf_workspace_rule', { group_operator: null });
  expect(await hazardsOf(recorded, byDefault)).toEqual([]);
  const allowing = changed(recorded, 'fastly_ngwaf_account_rule', { action: [{ type: 'allow', signal: '' }] });
  const without = recorded.filter(({ type }) => type !== 'fastly_ngwaf_account_rule');
  expect(await hazardsOf(without, allowing)).toEqual([`medium ${WEAKENED}`]);
});
