// @module-tag long
import { describe, expect, test } from 'vitest';
import { hostnameBucketResource, includeActivationResource, includeResource } from '../../../mocks/akamai/terraform.ts';
import {
  caching,
  defaultRule,
  findRule,
  removeRule,
  responseHeader,
  rule,
  SITE_SECRETS,
  siteTree,
  variable,
} from '../../../mocks/akamai/trees.ts';
import { offersUndo } from '../../../src/core/repair/effect.ts';
import { runToEnd } from '../../support/repairs.ts';
import { createAkamaiWorld, overwriteAndActivate, shortenTtl, TTL } from './world.ts';

async function after(rules) {
  const world = await createAkamaiWorld();
  world.account.change(world.id, { rules });
  return world;
}

/** Prepares the repair of the differences whose paths end so. */
async function tick(world, endings, offer = 'restore-rules') {
  const { selectable } = (await world.scan()).report.offers.find((one) => one.selectable);
  return world.prepare(
    offer,
    endings.map((ending) => selectable.find((subject) => JSON.parse(subject).at(-1) === ending)),
  );
}

const shown = ({ plan }) => plan.changes.map(({ path, neededBecause }) => [path.at(-1), neededBecause]);
const reasons = async (world) => (await world.scan()).report.unrepairable?.map(({ reason }) => reason);

describe('a prerequisite', () => {
  test('such as the variable that a behavior sets comes along, and nothing else does', async () => {
    const world = await after((root) => {
      shortenTtl.rules(root);
      root.variables.shift();
      findRule(root, 'Streaming').behaviors.shift();
    });
    const repair = await tick(world, ['setVariable']);
    expect(shown(repair)).toEqual([
      ['setVariable', undefined],
      ['PMUSER_TIER', 'behavior “setVariable” uses it'],
    ]);
    expect(repair.plan.changes[0].resource).toBe((await world.view()).report.resources[0].key);
    await runToEnd(world, repair);
    expect((await world.scan()).paths).toEqual([TTL]);
  });

  test('is the parent of a rule that outlived it', async () => {
    const world = await after((root) => {
      shortenTtl.rules(root);
      root.children.push(findRule(removeRule(root, 'Static content'), 'Images'));
    });
    const repair = await tick(world, ['ttl']);
    expect(shown(repair)[1]).toEqual(['Static content', expect.stringMatching(/belongs under it/)]);
    await runToEnd(world, repair);
    expect(world.account.rules(world.id, 'PRODUCTION')).toEqual(world.account.rules(world.id, 1));
  });

  test('saves a rule that was moved into one that is deleted', async () => {
    const world = await after(
      (root) =>
        void root.children.push(rule('Wrapper', { children: [removeRule(root, 'API'), removeRule(root, 'Security')] })),
    );
    await runToEnd(world, await tick(world, ['Wrapper']));
    expect(world.account.rules(world.id, 'PRODUCTION')).toEqual(world.account.rules(world.id, 1));
  });

  test('never deletes more than was ticked', async () => {
    const world = await after((root) => {
      root.variables.push(variable('PMUSER_NEW', 'x'));
      root.children.push(rule('Hotfix', { behaviors: [responseHeader('X-New', '{{user.PMUSER_NEW}}')] }));
    });
    expect((await tick(world, ['PMUSER_NEW'])).blocker).toMatch(/while rules › Hotfix uses it/);
    expect((await tick(world, ['PMUSER_NEW', 'Hotfix'])).blocker).toBeUndefined();
  });
});

test('leaving it as a draft makes the same version and activates nothing', async () => {
  const world = await after((root) => {
    shortenTtl.rules(root);
    removeRule(root, 'API');
  });
  const { plan } = await tick(world, ['API']);
  const draft = await tick(world, ['API'], plan.alternatives.find(({ label }) => /draft/.test(label)).id);
  expect([draft.plan.isDraftOnly, (await world.confirm(draft)).status]).toEqual([true, 'succeeded']);
  expect(world.writes()).not.toContain('POST /activations');
  const { report, outcomes } = await world.scan();
  expect([report.stages[2].summary, outcomes]).toEqual(['1 difference from state', ['open', 'open']]);
});

test('an absorbed difference from two versions ago is restored together with a new one', async () => {
  const world = await after(shortenTtl.rules);
  await world.scan();
  world.record();
  await world.scan();
  world.account.change(world.id, { rules: (root) => void removeRule(root, 'Performance') });
  expect((await runToEnd(world, await tick(world, ['ttl', 'Performance']))).status).toBe('succeeded');
  expect(world.account.rules(world.id, 'PRODUCTION')).toEqual(world.account.rules(world.id, 1));
  expect(await world.scan()).toMatchObject({ paths: [], outcomes: ['repaired', 'repaired'] });
});

describe('what only state still has', () => {
  async function overwritten(rules, tree = siteTree()) {
    const world = await createAkamaiWorld({ property: { rules: tree, activate: [] } });
    overwriteAndActivate(world.account, world.id, { rules });
    return world;
  }

  test('is written with its secret, which is kept nowhere', async () => {
    const world = await overwritten((root) => void removeRule(root, 'API'));
    const repair = await runToEnd(world, await tick(world, ['API']));
    expect(repair.plan.secretsFromState).toHaveLength(1);
    expect(findRule(world.account.rules(world.id, 'PRODUCTION'), 'API')).toEqual(findRule(siteTree(), 'API'));
    for (const secret of Object.values(SITE_SECRETS))
      expect(JSON.stringify([repair, await world.engine.views.audit()])).not.toContain(secret);
  });

  test('is refused where the normal form has lost some of it', async () => {
    const tree = { ...siteTree(), customOverride: { name: 'mdc', overrideId: 'cbo_1' } };
    const world = await overwritten((root) => void delete root.customOverride, tree);
    expect(await reasons(world)).toEqual([expect.stringMatching(/custom override.*Run an apply/)]);
  });
});

test('a difference says why it must wait for an activation, or for the property to be on', async () => {
  const world = await after(shortenTtl.rules);
  expect(await reasons(world)).toBeUndefined();
  world.account.activate(world.id, world.account.draft(world.id), 'PRODUCTION', { outcome: 'hang' });
  expect(await reasons(world)).toEqual([expect.stringMatching(/v3 is under way/)]);
  world.account.finishActivations(world.id);
  await world.scan();
  world.account.deactivate(world.id);
  expect(await reasons(world)).toEqual([expect.stringMatching(/Activate it first/)]);
});

test("an include's repair names the properties that it changes", async () => {
  const world = await createAkamaiWorld();
  const { account } = world;
  const include = account.createInclude({ name: 'shared', rules: defaultRule({ behaviors: [caching('1d')] }) });
  account.change(world.id, { rules: siteTree({ include }) });
  world.record(includeResource(account, include), includeActivationResource(account, include, 'PRODUCTION'));
  account.change(include, { rules: defaultRule() });
  world.service.id = include;
  const repair = await world.prepare('restore-rules');
  expect(repair.plan.warnings[0]).toMatch(/uses the include: “site”/);
  await runToEnd(world, repair);
  expect((await world.scan(world.id)).rules).toEqual([]);
});

describe("a bucket's repair", () => {
  async function withLostEntry() {
    const world = await createAkamaiWorld({ property: { bucket: true, hostnames: undefined } });
    const { account, id } = world;
    const edgeHostnameId = account.createEdgeHostname('site.edgekey.net');
    const add = (name, more = {}) =>
      account.changeBucket(id, 'PRODUCTION', { add: [{ cnameFrom: name, edgeHostnameId, ...more }] });
    for (const name of ['a.example.com', 'b.example.com']) add(name);
    world.record(hostnameBucketResource(account, id, 'PRODUCTION'));
    account.changeBucket(id, 'PRODUCTION', { remove: ['b.example.com'] });
    return Object.assign(world, {
      add,
      repair: async () => runToEnd(world, await world.prepare('restore-bucket-production')),
    });
  }

  test('that answers 500 but was recorded is followed, and not sent again', async () => {
    const world = await withLostEntry();
    world.akamai.faults.on({ method: 'PATCH', path: /hostnames/, times: 1 }).respond(500, { afterEffect: true });
    expect([(await world.repair()).status, world.writes()]).toEqual(['succeeded', ['PATCH /hostnames']]);
  });

  test('brings back an entry that was deleted after state absorbed an edit to it', async () => {
    const world = await withLostEntry();
    const { account, id } = world;
    world.add('b.example.com');
    world.add('a.example.com', { certProvisioningType: 'DEFAULT' });
    await world.scan();
    world.clock.advance(3_600_000);
    await world.scan();
    world.record(hostnameBucketResource(account, id, 'PRODUCTION'));
    await world.scan();
    account.changeBucket(id, 'PRODUCTION', { remove: ['a.example.com'] });
    await world.scan();
    const { message, status } = await world.repair();
    expect(message ?? status).toBe('succeeded');
  });

  describe('never sends CCM, whose certificate ids it lacks:', () => {
    const CCM = { certProvisioningType: 'CCM' };
    async function changed(inState, live) {
      const world = await withLostEntry();
      const { account, id } = world;
      world.add('a.example.com', inState);
      world.record(hostnameBucketResource(account, id, 'PRODUCTION'));
      world.add('a.example.com', live(account.createEdgeHostname('other.edgekey.net')));
      return Object.assign(world, { report: (await world.scan()).report });
    }

    test.each([
      ['as the restored field', () => ({ certProvisioningType: 'DEFAULT' })],
      ['beside the restored field', (edgeHostnameId) => ({ ...CCM, edgeHostnameId })],
    ])('%s', async (_, live) => {
      const { report } = await changed(CCM, live);
      expect(report.offers).toEqual([]);
      expect(report.unrepairable).toMatchObject([{ reason: expect.stringContaining('certificates') }]);
    });

    test('because its field was not ticked, or in an undo', async () => {
      const world = await changed({}, (edgeHostnameId) => ({ ...CCM, edgeHostnameId }));
      const edge = world.report.offers[0].selectable.filter((subject) => subject.includes('edge_hostname_id'));
      expect((await world.prepare('restore-bucket-production', edge)).blocker).toMatch(/CCM.*Tick/);

      const repair = await world.repair();
      const { id, status, plan } = repair;
      expect([status, plan.irreversible]).toEqual(['succeeded', [expect.stringContaining('CCM')]]);
      expect(offersUndo(repair)).toBe(false);
      expect((await world.engine.repairs.prepareUndo(id, 'ben')).blocker).toMatch(/CCM/);
    });
  });

  test('that someone else made first is not undone', async () => {
    const world = await withLostEntry();
    world.akamai.faults.on({ method: 'PATCH', path: /hostnames/, times: 1 }).respond(429);
    const stopped = await world.repair();
    world.add('b.example.com');
    const { id, status } = await runToEnd(world, stopped);
    expect([stopped.status, status]).toEqual(['interrupted', 'succeeded']);
    expect((await world.engine.repairs.prepareUndo(id, 'ben')).blocker).toMatch(/nothing to undo/);
  });

  test('is not undone over a later change to its entry', async () => {
    const world = await withLostEntry();
    const { id } = await world.repair();
    world.add('b.example.com', { certProvisioningType: 'DEFAULT' });
    expect((await world.engine.repairs.prepareUndo(id, 'ben')).blocker).toMatch(/changed .*b.example.com since/);
  });
});
