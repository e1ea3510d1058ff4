import { describe, expect, test } from 'vitest';
import { enrollmentResource } from '../../../mocks/akamai/cps/terraform.ts';
import { planDocument } from '../../../mocks/shared/plan-document.ts';
import { DAY, HOUR, MINUTE } from '../../../src/core/time/clock.ts';
import { familyWorld } from '../../contract/families/suite.ts';
import { briefly, review } from '../../support/review.ts';
import { CPS } from './cps.ts';
import { createAkamaiWorld } from './world.ts';

const STUCK = ['medium akamai/certificate-change-stuck'];

async function findingsAfter(world, ms) {
  world.clock.advance(ms);
  await world.scan();
  return (await world.store.services.all())
    .flatMap(({ report }) => report.resources.flatMap(({ findings }) => findings))
    .map(({ severity, rule }) => `${severity} ${rule}`);
}

describe('a pending change', () => {
  const waiting = { id: 1, state: 'awaiting-input', awaits: 'lets-encrypt-challenges' };

  test('is stuck once it has waited a day for someone, across a restart', async () => {
    const world = await familyWorld(CPS);
    world.dv.change = { ...waiting, changeType: 'new-certificate' };
    expect(await findingsAfter(world, 0)).toEqual([]);
    world.restart();
    expect(await findingsAfter(world, DAY)).toEqual(STUCK);
  });

  test('is routine if it is a renewal, unless it fails', async () => {
    const world = await familyWorld(CPS);
    world.uploaded.change = { ...waiting, changeType: 'renewal' };
    await world.scan();
    expect(await findingsAfter(world, 2 * DAY)).toEqual([]);
    world.uploaded.change.state = 'error';
    expect(await findingsAfter(world, HOUR)).toEqual(STUCK);
  });
});

test('an enrollment in no state that is deleted is found on its property', async () => {
  const world = await createAkamaiWorld();
  const { id } = world.akamai.cps.create(['www.example.com']);
  expect(await findingsAfter(world, 0)).toEqual([]);
  world.akamai.cps.delete(id);
  expect(await findingsAfter(world, 0)).toEqual(['high akamai/domain-without-tls']);
});

test('a hostname with a default certificate does not rest on an enrollment', async () => {
  const hostname = {
    cnameFrom: 'www.example.com',
    cnameTo: 'www.example.com.edgekey.net',
    certProvisioningType: 'DEFAULT',
  };
  const world = await createAkamaiWorld({ property: { hostnames: [hostname] } });
  world.akamai.cps.create(['www.example.com'], 'dv', world.clock.now() + DAY);
  expect(await findingsAfter(world, 0)).toEqual([]);
});

test('a changed contact is a difference, and is kept nowhere', async () => {
  const world = await familyWorld(CPS);
  world.dv.request.adminContact.email = 'eve@private.example';
  const reports = await world.scanAll();
  expect(reports.flatMap(({ differences }) => differences)).toMatchObject([{ path: ['admin_contact', 'email'] }]);
  expect(JSON.stringify([reports, await world.view(`enrollment-${world.dv.id}`)])).not.toMatch(/private|Quay/i);
});

test('the common name may be listed among the others, or not', async () => {
  const world = await familyWorld(CPS);
  const listing = enrollmentResource(world.dv);
  listing.instances[0].attributes.sans.push('WWW.example.com');
  world.writeState(world.resources(), listing);
  expect((await world.scanAll()).filter(({ status }) => status !== 'in-sync')).toEqual([]);
});

test.each([
  ['drops a served name', (request) => request.csr.sans.shift(), ['critical akamai/certificate-removed']],
  ['adds a name', (request) => request.csr.sans.push('new.example.com'), []],
  [
    'allows TLS 1.0',
    (request) => request.networkConfiguration.disallowedTlsVersions.shift(),
    ['high akamai/tls-weakened'],
  ],
])('a plan that %s', async (_, edit, expected) => {
  const world = await familyWorld(CPS);
  const before = world.recorded;
  edit(world.dv.request);
  world.record();
  expect(briefly(await review(planDocument(before, world.recorded)))).toEqual(expected);
});

describe('calls', () => {
  async function callsAfter(world, ms) {
    world.akamai.requests.clear();
    await findingsAfter(world, ms);
    const calls = world.akamai.requests.all().filter(({ path }) => CPS.calls.test(path));
    const deployments = calls.filter(({ path }) => path.includes('deployments')).length;
    return { others: calls.length - deployments, deployments };
  }

  test('a contract is one list, and even a refresh reads a deployment hourly at most', async () => {
    const world = await familyWorld(CPS);
    world.dv.expiresAt = world.clock.now() + 25 * DAY;
    expect(await callsAfter(world, 0)).toEqual({ others: 1, deployments: 2 });
    expect(await callsAfter(world, 50 * MINUTE)).toEqual({ others: 1, deployments: 0 });
    expect(await callsAfter(world, 10 * MINUTE)).toEqual({ others: 1, deployments: 1 });
    expect(await callsAfter(world, 11 * HOUR)).toEqual({ others: 1, deployments: 2 });
  });

  test('many are read a few a minute, those with a renewal first, and the others say so meanwhile', async () => {
    const world = await createAkamaiWorld();
    const all = Array.from({ length: 13 }, (_, index) => world.akamai.cps.create([`${index}.test`]));
    const change = { id: 1, changeType: 'renewal', state: 'running' };
    Object.assign(all.at(-1), { change, expiresAt: world.clock.now() + DAY });
    world.record(all.map((one, indexKey) => enrollmentResource(one, { indexKey })));
    const unchecked = async () =>
      (await world.store.services.all()).filter(({ report }) => /Not checked: when/.test(JSON.stringify(report)))
        .length;

    expect(await findingsAfter(world, 0)).toEqual(['critical certificate-expiring']);
    expect(await unchecked()).toBe(6);
    expect(await callsAfter(world, MINUTE)).toEqual({ others: 1, deployments: 6 });
    expect(await unchecked()).toBe(0);
  });
});
