// What newer API versions added is seen, and no write erases what Driftline cannot see or does not model.
import { describe, expect, test } from 'vitest';
import { resourceOf } from '../../../mocks/azure/terraform.ts';
import { stackExport } from '../../../mocks/formats/pulumi.ts';
import { worldWith } from './cases.ts';
import { SPECIMENS } from './specimens.ts';
import { ARM, createAzureWorld, namesIn, references } from './world.ts';

const AUTHENTICATION = { type: 'SystemAssignedIdentity', scope: 'https://storage.azure.com/.default' };
const exception = (...matchValues) => ({
  matchVariable: 'RequestUri',
  valueMatchOperator: 'Equals',
  matchValues,
  scopes: [{ ruleSetType: 'Microsoft_DefaultRuleSet', ruleSetVersion: '2.1' }],
});
const excepting = (...exceptions) => ({ managedRules: { exceptionsList: { exceptions } } });

const azapi = (type, attributes) => ({
  mode: 'managed',
  type,
  name: 'it',
  provider: 'provider["a"]',
  instances: [{ attributes }],
});

function writeNative(world, name, id, outputs, more) {
  const type = `azure-native:${name}`;
  world.states[0].text = stackExport([
    { urn: `urn:pulumi:prod::edge::${type}::it`, custom: true, type, id, inputs: {}, outputs, ...more },
  ]);
}

const resourcesOf = async (world) => (await world.scan()).report.resources;
const subjectsOf = async (world) => (await world.scan()).report.offers.flatMap(({ selectable = [] }) => selectable);

async function undo(world, { id }) {
  const prepared = await world.engine.repairs.prepareUndo(id, 'ben');
  return prepared.blocker ?? (await world.confirm(prepared, { typedName: prepared.service.name })).status;
}

describe('a WAF exception that was added by hand', () => {
  const bare = () => worldWith({ ...SPECIMENS['firewall-policy'](), properties: {} });

  test('is a finding under azurerm, and another one once it is widened', async () => {
    const world = await bare();
    await world.scan();
    world.account.update(world.id, excepting(exception('/login')));
    const [{ findings, differences }] = await resourcesOf(world);
    expect(differences).toEqual([]);
    expect(findings).toMatchObject([
      { rule: 'azure/waf-exception', acceptable: true, message: expect.stringContaining('/login') },
    ]);

    world.account.update(world.id, excepting(exception('/admin'), exception('/login')));
    expect((await resourcesOf(world))[0].findings).toEqual([expect.anything(), findings[0]]);
    world.account.update(world.id, excepting(exception('/login', '/admin')));
    expect((await resourcesOf(world))[0].findings[0].path).not.toEqual(findings[0].path);
  });

  test('is a choice if it was there at the first check', async () => {
    const world = await bare();
    world.account.update(world.id, excepting(exception('/login')));
    expect((await resourcesOf(world))[0].findings).toMatchObject([{ rule: 'azure/waf-exception', severity: 'info' }]);
  });

  test("does not give away a header's value", async () => {
    const world = await worldWith(SPECIMENS['firewall-policy']());
    const view = JSON.stringify(await world.scan());
    expect(view).toContain('RequestHeaderNames X-Scanner Equals');
    expect(view).not.toContain('SECRET');
  });

  test.each([
    [
      'an overlay',
      (world) =>
        world.writeState(
          resourceOf(world.account, world.id),
          azapi('azapi_update_resource', { resource_id: world.id, body: { properties: excepting() } }),
        ),
    ],
    [
      'azure-native',
      (world) =>
        writeNative(world, 'frontdoor:Policy', world.id, {
          ...world.live(world.id),
          sku: world.account.get(world.id).sku,
          tags: { team: 'edge' },
          azureApiVersion: '2025-11-01',
        }),
    ],
  ])('is drift where %s records the list', async (_, record) => {
    const world = await bare();
    record(world);
    world.account.update(world.id, excepting(exception('/login')));
    expect((await world.scan()).paths).toEqual(['added exception > RequestUri Equals']);
    expect((await resourcesOf(world)).flatMap(({ findings }) => findings)).toEqual([]);
  });

  test("is ignored, like the managed rules, by azure-native's ignoreChanges", async () => {
    const world = await worldWith(SPECIMENS['firewall-policy']());
    const outputs = { ...world.live(world.id), tags: { team: 'edge' } };
    writeNative(world, 'frontdoor:Policy', world.id, outputs, { ignoreChanges: ['managedRules'] });
    world.account.update(world.id, { managedRules: { managedRuleSets: [], exceptionsList: null } });
    expect((await world.scan()).paths).toEqual([]);
  });
});

test.each([
  ['2025-06-01', ['added authentication'], []],
  ['2023-05-01', [], [['authentication']]],
])("an origin group's new identity, under azure-native at %s", async (azureApiVersion, paths, notCompared) => {
  const world = await createAzureWorld();
  const id = world.ids.originGroup('web');
  writeNative(world, 'cdn:AFDOriginGroup', id, { ...world.live(id), azureApiVersion });
  world.account.update(id, { authentication: AUTHENTICATION });
  const view = await world.scan();
  expect(view.paths).toEqual(paths);
  expect(view.report.resources[0].notCompared.map(({ path }) => path)).toEqual(notCompared);
});

test('a sensitivity that azurerm cannot record is listed as not compared', async () => {
  const [{ differences, notCompared }] = await resourcesOf(await worldWith(SPECIMENS['firewall-policy']()));
  expect(differences).toEqual([]);
  expect(notCompared.map(({ path }) => path.at(-1))).toContain('sensitivity');
});

test('a sensitivity that azure-native did not record is listed as not compared', async () => {
  const world = await worldWith(SPECIMENS['firewall-policy']());
  const outputs = { ...world.live(world.id), sku: world.account.get(world.id).sku, tags: { team: 'edge' } };
  const without = JSON.parse(JSON.stringify(outputs, (key, value) => (key === 'sensitivity' ? undefined : value)));
  writeNative(world, 'frontdoor:Policy', world.id, { ...without, azureApiVersion: '2025-11-01' });
  expect((await resourcesOf(world))[0].notCompared.map(({ path }) => path.at(-1))).toEqual(['sensitivity']);
});

describe.each([true, false])(
  'where a PUT under an older version keeps newer properties: %s',
  (keepsNewerProperties) => {
    async function firewall() {
      const world = await worldWith(SPECIMENS['firewall-policy']());
      world.azure.settings.keepsNewerProperties = keepsNewerProperties;
      return world;
    }

    test('the simulator hides them from that version', async () => {
      const { azure, id, live } = await firewall();
      const call = (init) =>
        azure.fetch(
          new Request(`${ARM}${id}?api-version=2025-03-01`, {
            ...init,
            headers: { authorization: `Bearer ${azure.token}` },
          }),
        );
      const body = await (await call()).text();
      expect(body).not.toMatch(/sensitivity|exceptionsList/);
      await call({ method: 'PUT', body });
      expect(JSON.stringify(live(id)).match(/sensitivity|X-Scanner/g) ?? []).toHaveLength(keepsNewerProperties ? 2 : 0);
    });

    test("a restore and its undo keep a WAF policy's exceptions and sensitivity", async () => {
      const world = await firewall();
      const before = world.live(world.id);
      world.account.update(world.id, { policySettings: { mode: 'Detection' } });
      const repair = await world.repair('restore');
      expect(world.live(world.id)).toEqual(before);
      expect(await undo(world, repair)).toBe('succeeded');
      expect(world.live(world.id).managedRules).toEqual(before.managedRules);
    });

    test("a restore keeps an origin group's identity", async () => {
      const world = await createAzureWorld({ settings: { keepsNewerProperties } });
      const id = world.ids.originGroup('web');
      world.account.update(id, { authentication: AUTHENTICATION, loadBalancingSettings: { sampleSize: 9 } });
      expect((await world.repair('restore')).status).toBe('succeeded');
      expect(world.live(id).authentication).toEqual(AUTHENTICATION);
    });

    test('an object is not written while its state sets what only a later version shows', async () => {
      const world = await createAzureWorld({ settings: { keepsNewerProperties } });
      const [east, west] = ['east', 'west'].map((name) => world.ids.origin('web', name));
      const properties = { customCertificateSubjects: ['east.example.com'] };
      const type = 'Microsoft.Cdn/profiles/originGroups/origins@2026-07-01';
      world.record(azapi('azapi_update_resource', { type, resource_id: east, body: { properties } }));
      world.account.update(east, { ...properties, weight: 9 });
      world.account.update(west, { weight: 9 });
      expect((await world.scan()).report.unrepairable).toMatchObject([
        { reason: expect.stringMatching(/customCertificateSubjects.*could erase/) },
      ]);
      expect((await world.repair('restore')).status).toBe('succeeded');
      expect(world.writes()).toEqual(['PUT origins/west']);
    });
  },
);

describe('what azurerm has no attribute for', () => {
  test('comes back when the removal of its rule is undone', async () => {
    const specimen = SPECIMENS['firewall-policy']();
    const world = await worldWith({ ...specimen, properties: {} });
    const rule = {
      ...specimen.properties.customRules.rules[0],
      matchConditions: [{ matchVariable: 'RequestUri', operator: 'Any', matchValue: ['/'] }],
    };
    world.account.update(world.id, { customRules: { rules: [rule] }, managedRules: specimen.properties.managedRules });
    const before = world.live(world.id);
    const repair = await world.repair('restore', await subjectsOf(world));
    expect(JSON.stringify(world.live(world.id))).not.toMatch(/groupBy|sensitivity/);
    expect(await undo(world, repair)).toBe('succeeded');
    expect(world.live(world.id)).toMatchObject(before);
  });

  test('comes back with a deleted object, where a state has it', async () => {
    const world = await worldWith(SPECIMENS['origin-group']());
    const before = world.live(world.id);
    writeNative(world, 'cdn:AFDOriginGroup', world.id, { ...before, azureApiVersion: '2026-07-01' });
    world.account.delete(world.id);
    expect((await world.repair('restore')).status).toBe('succeeded');
    expect(world.live(world.id)).toEqual(before);
  });

  test('is not deleted by the undo of a re-creation that came before it', async () => {
    const world = await worldWith(SPECIMENS['origin-group']());
    world.account.delete(world.id);
    const repair = await world.repair('restore');
    expect(repair.plan.warnings.join()).toMatch(/origin group “web”.*authentication/);
    world.account.update(world.id, { authentication: AUTHENTICATION });
    expect(await undo(world, repair)).toMatch(/Someone changed authentication/);
  });
});

describe('what no field records', () => {
  test('keeps a deleted object from being made again without it', async () => {
    const world = await worldWith(SPECIMENS['origin-group']());
    writeNative(world, 'cdn:AFDOriginGroup', world.id, {
      ...world.live(world.id),
      novelty: 'On',
      azureApiVersion: '2026-07-01',
    });
    world.account.delete(world.id);
    expect((await world.scan()).report.unrepairable).toMatchObject([
      { reason: expect.stringContaining('not described fully') },
    ]);
  });

  test('makes the removal of its own rule final, and of no other', async () => {
    const world = await worldWith({ ...SPECIMENS['firewall-policy'](), properties: {} });
    const rule = (name, more) => ({ name, priority: 1, action: 'Block', ruleType: 'MatchRule', ...more });
    world.account.update(world.id, { customRules: { rules: [rule('Novel', { novelty: 'On' }), rule('Plain')] } });
    const removing = async (name) =>
      world.repair(
        'restore',
        (await subjectsOf(world)).filter((one) => one.includes(name)),
      );

    expect((await removing('Plain')).plan.irreversible).toBeUndefined();
    expect(world.live(world.id).customRules.rules).toMatchObject([{ novelty: 'On' }]);
    const repair = await removing('Novel');
    expect(repair.plan.irreversible).toEqual([expect.stringContaining('novelty')]);
    expect(await undo(world, repair)).toContain('novelty');
  });

  test("a restore keeps a profile's scrubbing rules that are off", async () => {
    const world = await worldWith(SPECIMENS.profile());
    const off = { matchVariable: 'RequestIPAddress', selectorMatchOperator: 'EqualsAny', state: 'Disabled' };
    world.account.update(world.id, { logScrubbing: { scrubbingRules: [off] } });
    expect((await world.repair('restore')).status).toBe('succeeded');
    expect(world.live(world.id).logScrubbing.scrubbingRules).toMatchObject([{ matchVariable: 'RequestUri' }, off]);
  });

  test("a restore keeps a security policy's associations apart", async () => {
    const world = await worldWith(SPECIMENS['security-policy']());
    const association = (id, more) => ({ domains: references(id), patternsToMatch: ['/*'], ...more });
    const second = association(world.id.replace(/securityPolicies.*/, 'customDomains/api'), { novelty: 'On' });
    const [first] = world.live(world.id).parameters.associations;
    world.account.update(world.id, { parameters: { associations: [association(first.domains[0].id), second] } });
    expect((await world.repair('restore')).status).toBe('succeeded');
    const { associations } = world.live(world.id).parameters;
    expect(associations.map(({ domains }) => namesIn(domains))).toEqual([['www', 'main'], ['api']]);
    expect(associations[1].novelty).toBe('On');
  });
});

test.each([true, false])(
  "a route's last domain is taken off, where an empty list unlinks: %s",
  async (emptyListUnlinks) => {
    const specimen = SPECIMENS.route();
    const { customDomains, ...properties } = specimen.properties;
    const world = await worldWith({ ...specimen, properties });
    world.azure.settings.emptyListUnlinks = emptyListUnlinks;
    world.account.update(world.id, { customDomains });
    expect((await world.repair('restore', await subjectsOf(world))).status).toBe('succeeded');
    expect(world.live(world.id).customDomains).toEqual([]);
  },
);
