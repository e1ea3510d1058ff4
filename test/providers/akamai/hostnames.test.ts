// Certificates and TLS settings of hostnames, and what Driftline does not know of a hostname or a rule.
import { describe, expect, test } from 'vitest';
import { hostnameBucketResource } from '../../../mocks/akamai/terraform.ts';
import { siteTree } from '../../../mocks/akamai/trees.ts';
import { runToEnd } from '../../support/repairs.ts';
import { ccmHostname, createAkamaiWorld, editingAnswers, overwriteAndActivate, shortenTtl } from './world.ts';

const SHOP = 'shop.example.com';
const settings = { activationMs: 5000 };
const PLAIN = { cnameFrom: 'www.example.com', cnameTo: 'www.example.com.edgekey.net' };
const withCcm = (property = {}, more = {}) =>
  createAkamaiWorld({ settings, property: { hostnames: [ccmHostname(), SHOP], ...property }, ...more });
const served = ({ account, id }) => account.hostnames(id, 'PRODUCTION').find(({ cnameFrom }) => cnameFrom !== SHOP);
const repair = async (world, offer = 'restore-hostnames', selection = undefined) =>
  runToEnd(world, await world.prepare(offer, selection));
const subjectEnding = ({ report }, end) =>
  report.offers.flatMap(({ selectable = [] }) => selectable).find((one) => end.test(one));
const asOlderProvider = ({ hostnames }) => {
  for (const hostname of hostnames) for (const block of ['mtls', 'tls_configuration']) delete hostname[block];
};

test('a TLS setting that is ticked alone brings along the kind of certificate that it needs', async () => {
  const world = await withCcm();
  world.account.change(world.id, { hostnames: [PLAIN, SHOP] });
  const { status, plan } = await repair(world, 'restore-hostnames', [subjectEnding(await world.scan(), /mtls/)]);
  expect([status, ...plan.changes.map(({ path }) => path.at(-1))]).toEqual([
    'succeeded',
    'mtls',
    'cert_provisioning_type',
    'ccm_certificates',
  ]);
  expect(served(world)).toMatchObject({ certProvisioningType: 'CCM', mtls: { caSetId: '7' } });
});

describe("with an older provider's state", () => {
  test('what it has no place for is listed, and kept by a repair', async () => {
    const world = await withCcm();
    world.editState(asOlderProvider);
    world.account.change(world.id, { hostnames: [ccmHostname({ ccmCertificates: { rsaCertId: '19' } })] });
    expect((await world.scan()).notCompared).toEqual(
      ['mtls', 'tls_configuration'].map((block) => `hostnames > www.example.com > ${block}`),
    );
    expect((await repair(world)).status).toBe('succeeded');
    expect(served(world)).toMatchObject(ccmHostname());
  });

  test('a hostname does not come back from state, since it might come without its mutual TLS', async () => {
    const world = await withCcm({ activate: [] });
    world.editState(asOlderProvider);
    overwriteAndActivate(world.account, world.id, { hostnames: [SHOP] });
    const { report } = await world.scan();
    expect(report.unrepairable).toMatchObject([{ reason: expect.stringContaining('mutual TLS') }]);
  });

  test('a hostname whose loss it has absorbed comes back from the version that had it', async () => {
    const world = await withCcm();
    world.editState(asOlderProvider);
    await world.scan();
    world.account.change(world.id, { hostnames: [SHOP] });
    await world.scan();
    world.clock.advance(3_600_000);
    world.record();
    expect((await world.scan()).paths).toEqual([]);
    expect((await repair(world)).status).toBe('succeeded');
    expect(served(world)).toMatchObject(ccmHostname());
  });

  test('the fields that it gains are no move of state, so a rule that is put back meanwhile is reverted', async () => {
    const world = await createAkamaiWorld();
    const { text } = world.states[0];
    world.editState(asOlderProvider);
    world.account.change(world.id, { rules: (root) => void root.children.push(root.children.shift()) });
    await world.scan();
    world.clock.advance(3_600_000);
    world.states[0].text = JSON.stringify({ ...JSON.parse(text), serial: ++world.serial });
    world.account.activate(world.id, 1, 'PRODUCTION');
    expect((await world.scan()).outcomes).toEqual(['reverted']);
  });

  test('a hostname does not leave CCM if that would erase its mutual TLS', async () => {
    const world = await createAkamaiWorld({ settings });
    world.editState(asOlderProvider);
    world.account.change(world.id, { hostnames: [ccmHostname(), SHOP] });
    const { blocker } = await world.prepare('restore-hostnames', [subjectEnding(await world.scan(), /provisioning/)]);
    expect(blocker).toMatch(/mtls must change too/);
  });
});

test('hostnames that Akamai finds invalid are not activated', async () => {
  const world = await createAkamaiWorld({ settings, property: { activate: [] } });
  world.editState(({ hostnames: [first] }) => Object.assign(first, { mtls: [{ ca_set_id: '7' }] }));
  overwriteAndActivate(world.account, world.id, {});
  await world.scan();
  expect((await repair(world)).message).toMatch(/restored hostnames invalid/);
  expect(world.writes()).not.toContain('POST /activations');
});

describe('keys that Driftline does not know', () => {
  const mtls = { ...ccmHostname().mtls, depth: 3 };
  async function drifted(wrapFetch = undefined) {
    const rules = siteTree();
    Object.assign(rules.children[0], { rollout: { share: 5 } });
    Object.assign(rules.behaviors[0], { tier: 'gold' });
    const world = await withCcm({ rules, hostnames: [ccmHostname({ quic: true, mtls }), SHOP] }, { wrapFetch });
    const hostnames = [ccmHostname({ quic: true, mtls: { ...mtls, caSetId: '8' } }), SHOP];
    world.account.change(world.id, { ...shortenTtl, hostnames });
    await world.scan();
    return world;
  }

  test('survive a repair, which does not send back what Akamai works out', async () => {
    const world = await drifted(
      editingAnswers(({ hostnames }) => {
        for (const one of hostnames?.items.filter((item) => item.mtls) ?? []) {
          one.mtls.caSetLink = '/ca-sets/7';
          one.domainOwnershipVerification = { status: 'VALIDATED' };
        }
      }),
    );
    expect((await repair(world, 'restore-all')).status).toBe('succeeded');
    const { account, id } = world;
    expect(account.rules(id, 'PRODUCTION')).toEqual(account.rules(id, 1));
    expect(served(world)).toEqual({ ...ccmHostname({ quic: true, mtls }), cnameType: 'EDGE_HOSTNAME' });
  });

  test.each([
    ['rollout', 'rules', { rules: (root) => void delete root.children[0].rollout }],
    ['quic', 'hostnames', { hostnames: [ccmHostname({ mtls }), SHOP] }],
  ])('stop a repair if Akamai drops one: %s', async (key, field, edit) => {
    const world = await drifted();
    const path = new RegExp(`/${field}(?!.*dryRun=true)`);
    world.akamai.faults.on({ method: 'PUT', path }).after(() => world.account.edit(world.id, 3, edit));
    const { status, message } = await repair(world, `restore-${field}`);
    expect([status, message]).toEqual(['failed', expect.stringContaining(`${key}, which is gone`)]);
    expect(world.writes()).not.toContain('POST /activations');
  });

  test("keep a bucket's entry from being sent, also when they come after the dialog", async () => {
    const world = await createAkamaiWorld({ settings, property: { bucket: true } });
    const { account, id } = world;
    const entry = { cnameFrom: SHOP, edgeHostnameId: account.createEdgeHostname('a.edgekey.net') };
    const set = (more) => account.changeBucket(id, 'PRODUCTION', { add: [{ ...entry, ...more }] });
    set({});
    world.record(hostnameBucketResource(account, id, 'PRODUCTION'));
    set({ certProvisioningType: 'DEFAULT' });
    await world.scan();
    const prepared = await world.prepare('restore-bucket-production');
    world.akamai.faults
      .on({ path: /hostname-activations/, times: 1 })
      .before(() => set({ certProvisioningType: 'DEFAULT', quic: true }));
    expect((await runToEnd(world, prepared)).message).toMatch(/\(quic\).*would erase/);
    expect(world.writes()).toEqual([]);
    expect(await world.scan()).toMatchObject({
      offers: [],
      notCompared: [`hostnames > ${SHOP} > quic`],
      report: { unrepairable: [{ reason: expect.stringContaining('would erase') }] },
    });
  });
});
