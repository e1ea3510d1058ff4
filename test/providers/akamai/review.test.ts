import { describe, expect, test } from 'vitest';
import { activationResource, propertyResource } from '../../../mocks/akamai/terraform/resources.ts';
import { planDocument, UNTIL_APPLY } from '../../../mocks/shared/plan-document.ts';
import { managedResource } from '../../../mocks/shared/state-document.ts';
import { describeDifference } from '../../../src/core/diff/difference.ts';
import { addressOf, blockersOf, briefly, changed, connectedTo, hazardsOf, review } from '../../support/review.ts';
import { createAkamaiWorld, environmentOf, loseRules, shortenTtl } from './world.ts';

const [PROPERTY, ACTIVATION] = ['akamai_property', 'akamai_property_activation'];

async function site() {
  const world = await createAkamaiWorld();
  const before = [propertyResource(world.account, world.id), activationResource(world.account, world.id, 'PRODUCTION')];
  const drafted = (edit) => changed(before, PROPERTY, edit);
  return { world, before, drafted, activated: (edit) => changed(drafted(edit), ACTIVATION, { version: UNTIL_APPLY }) };
}

const withTree =
  ({ rules: edit }) =>
  ({ rules }) => {
    const document = JSON.parse(rules);
    edit(document.rules);
    return { rules: JSON.stringify(document) };
  };

describe('incident 3', () => {
  test('unknown rules are not lost, and the inputs that change are named', async () => {
    const { before, activated } = await site();
    const origin = (name, id) => managedResource({ provider: 'hashicorp/aws', type: 'aws_lb' }, { id }, { name });
    const references = { [addressOf(before[0])]: { rules: ['aws_lb.new.dns_name', 'aws_lb.old.dns_name'] } };
    const { hazards, changes } = await review(
      planDocument(
        [...before, origin('old', '1')],
        [...activated({ rules: UNTIL_APPLY }), origin('old', '1'), origin('new', UNTIL_APPLY)],
        { references },
      ),
    );
    expect(hazards).toMatchObject([
      { rule: 'akamai/rules-unknown', severity: 'medium', message: expect.stringContaining('unseen') },
    ]);
    expect(hazards[0].advice).toContain('`terraform apply -target=aws_lb.new`');
    expect(changes[0].differences.map(describeDifference)).toEqual(['rules: (known after apply)']);
  });

  test.each([
    ['most rules gone', withTree(loseRules)],
    ['a bare default rule', { rules: '{"rules":{"name":"default"}}' }],
    ['an empty object', { rules: '{}' }],
    ['an empty string', { rules: '' }],
    ['null', { rules: null }],
  ])('%s is a loss, and critical when production follows', async (_, edit) => {
    const { before, drafted, activated } = await site();
    expect(await hazardsOf(before, drafted(edit))).toEqual(['high akamai/rules-lost']);
    expect(await hazardsOf(before, activated(edit))).toEqual(['critical akamai/rules-lost']);
  });

  test('an edit is a tree with no hazard, and the share that counts as lost is a setting', async () => {
    const { before, activated } = await site();
    const { hazards, changes } = await review(planDocument(before, activated(withTree(shortenTtl))));
    expect([hazards, changes[0].tree.summary]).toEqual([[], '1 setting changed']);
    const plan = planDocument(before, activated(withTree({ rules: (root) => root.children.pop() })));
    expect(briefly(await review(plan))).toEqual([]);
    expect(briefly(await review(plan, { environment: { DRIFTLINE_AKAMAI_RULES_LOST_SHARE: '1%' } }))).toEqual([
      'critical akamai/rules-lost',
    ]);
  });
});

test('destroying a production activation is critical, and the advice is to forget it', async () => {
  const { before } = await site();
  const { hazards } = await review(planDocument(before, before.slice(0, 1)));
  expect(hazards).toMatchObject([
    {
      rule: 'akamai/activation-destroyed',
      severity: 'critical',
      advice: expect.stringContaining('terraform state rm'),
    },
  ]);
  expect(await hazardsOf(changed(before, ACTIVATION, { network: 'STAGING' }), before.slice(0, 1))).toEqual([
    'medium akamai/activation-destroyed',
  ]);
});

test('destroying a served property is critical, unless another resource owns its existence', async () => {
  const { before, drafted } = await site();
  expect(await hazardsOf(before.slice(0, 1), [])).toEqual(['critical akamai/property-destroyed']);
  expect(await hazardsOf(drafted({ property_id: 'prp_1' }).slice(0, 1), [])).toEqual([]);
});

test('removing a hostname is a hazard only where it is served', async () => {
  const { before, activated } = await site();
  const fewer = ({ hostnames }) => ({ hostnames: hostnames.slice(1) });
  expect(await hazardsOf(before, activated(fewer))).toEqual(['high akamai/hostname-removed']);
  const unserved = changed(before.slice(0, 1), PROPERTY, { production_version: 0 });
  expect(await hazardsOf(unserved, changed(unserved, PROPERTY, fewer))).toEqual([]);
});

test('an edge hostname is not deleted under a hostname that points at it', async () => {
  const { before } = await site();
  const attributes = { id: 'ehn_9', edge_hostname: before[0].instances[0].attributes.hostnames[0].cname_to };
  const edge = (more) =>
    managedResource({ provider: 'akamai/akamai', type: 'akamai_edge_hostname' }, { ...attributes, ...more });
  expect(await hazardsOf([...before, edge()], before)).toEqual(['high akamai/edge-hostname-in-use']);
  expect(await hazardsOf([...before, edge({ edge_hostname: 'idle.edgekey.net' })], before)).toEqual([]);
});

test("someone's draft is overwritten, which only live data shows", async () => {
  const { world, before, drafted } = await site();
  const plan = planDocument(before, drafted({ rule_format: 'v2025-01-13' }));
  const connected = {
    environment: environmentOf(world.akamai.credentials),
    transport: { fetch: world.akamai.fetch, clock: world.clock },
  };
  expect((await review(plan, connected)).hazards).toEqual([]);
  world.account.as('marco').draft(world.id, shortenTtl);
  expect((await review(plan, connected)).hazards).toMatchObject([
    { rule: 'akamai/draft-overwritten', message: expect.stringContaining("marco's draft v2") },
  ]);
  expect((await review(plan)).skipped).toContainEqual(
    expect.objectContaining({ check: expect.stringContaining('draft') }),
  );
});

test('a rollback that the apply takes back is an outside change', async () => {
  const { before } = await site();
  const intended = changed(before, ACTIVATION, { version: 2 });
  expect(await hazardsOf(before, intended, { stored: intended })).toEqual(['high outside-change-undone']);
  expect(await hazardsOf(before, intended)).toEqual([]);
});

test('an activation whose network is marked as sensitive is not taken for staging', async () => {
  const { before } = await site();
  const plan = JSON.parse(planDocument(before, before.slice(0, 1)));
  plan.resource_changes.find(({ type }) => type === ACTIVATION).change.before_sensitive = { network: true };
  expect((await review(plan)).hazards).toMatchObject([
    { severity: 'critical', title: expect.stringContaining('what may be production') },
  ]);
});

test('a draft that cannot be read keeps a plan that would overwrite it from being cleared', async () => {
  const { world, before, drafted } = await site();
  world.account.draft(world.id, shortenTtl);
  world.akamai.faults.on({ path: /versions\/2\/rules/ }).respond(403);
  const result = await review(planDocument(before, drafted({ rule_format: 'v2025-01-13' })), connectedTo(world));
  expect(blockersOf(result)).toEqual([expect.stringContaining('draft')]);
});

test('an edge hostname stays in use until the version that leaves it is activated', async () => {
  const { before, drafted, activated } = await site();
  const edge_hostname = before[0].instances[0].attributes.hostnames[0].cname_to;
  const edge = managedResource(
    { provider: 'akamai/akamai', type: 'akamai_edge_hostname' },
    { id: 'ehn_9', edge_hostname },
  );
  const moved = ({ hostnames }) => ({ hostnames: hostnames.map((one) => ({ ...one, cname_to: 'new.edgekey.net' })) });
  expect(await hazardsOf([...before, edge], drafted(moved))).toEqual(['high akamai/edge-hostname-in-use']);
  expect(await hazardsOf([...before, edge], activated(moved))).toEqual([]);
});

describe('protection', () => {
  const security = (root) => root.children[4];
  const blocking = (root) => security(root).children[0];
  const paths = (root) => blocking(root).criteria[0].options.values;
  const adding = (name, options) => (root) => root.behaviors.push({ name, options });
  const originTls = (minTlsVersion) => (root) => Object.assign(root.behaviors[0].options, { minTlsVersion });
  const toHttps = (root) =>
    root.children.push({
      name: 'To HTTPS',
      criteria: [{ name: 'requestProtocol', options: { value: 'HTTP' } }],
      behaviors: [{ name: 'redirect', options: { destinationProtocol: 'HTTPS' } }],
    });
  const same = () => {};
  const REMOVED = 'high akamai/protection-removed';

  test.each([
    ['a denial is removed', same, (root) => security(root).children.pop(), REMOVED],
    [
      'a denial is switched off',
      same,
      (root) => Object.assign(blocking(root).behaviors[0].options, { enabled: false }),
      REMOVED,
    ],
    ['a denial covers a path less', same, (root) => paths(root).pop(), 'medium akamai/protection-removed'],
    [
      'a bad token is let in',
      same,
      (root) => Object.assign(root.children[2].children[2].behaviors[0].options, { failureResponse: false }),
      REMOVED,
    ],
    ['Site Shield goes', adding('siteShield', {}), same, REMOVED],
    ['the redirect to HTTPS goes', toHttps, same, REMOVED],
    ['HSTS goes', same, (root) => security(root).behaviors.shift(), 'medium akamai/security-header-removed'],
    [
      'X-Frame-Options goes',
      same,
      (root) => security(root).behaviors.splice(1, 1),
      'medium akamai/security-header-removed',
    ],
    ['HTTPS is downgraded', same, adding('allowHTTPSDowngrade', { enabled: true }), 'high akamai/tls-weakened'],
    ['the origin accepts older TLS', originTls('TLSV1_3'), originTls('TLSV1_1'), 'medium akamai/tls-weakened'],
    [
      'it is not secure',
      ...[true, false].map((is_secure) => (root) => Object.assign(root, { options: { is_secure } })),
      'high akamai/tls-weakened',
    ],
    [
      'a denial moves and is renamed',
      same,
      (root) => root.children.push({ ...security(root).children.pop(), name: 'Deny' }),
      undefined,
    ],
  ])('%s, and the way back is no hazard', async (_, from, to, hazard) => {
    const { drafted } = await site();
    const [strict, loose] = [from, to].map((rules) => drafted(withTree({ rules })));
    expect(await hazardsOf(strict, loose)).toEqual(hazard ? [hazard] : []);
    expect(await hazardsOf(loose, strict)).toEqual([]);
  });

  test.each([[{ mtls: [{ ca_set_id: '1' }] }], [{ tls_configuration: [{ disallowed_tls_versions: ['TLSv1'] }] }]])(
    'a hostname loses %j',
    async (settings) => {
      const { before, drafted } = await site();
      const strict = drafted(({ hostnames: [first, ...rest] }) => ({
        hostnames: [{ ...first, ...settings }, ...rest],
      }));
      expect(await hazardsOf(strict, before)).toEqual(['high akamai/tls-weakened']);
      expect(await hazardsOf(before, strict)).toEqual([]);
    },
  );
});
