import { describe, expect, test } from 'vitest';
import { createAkamaiSimulator } from '../../mocks/akamai/simulator.ts';
import { cpCodeResource } from '../../mocks/akamai/terraform.ts';
import { createFastlySimulator } from '../../mocks/fastly/simulator.ts';
import { domainResource } from '../../mocks/fastly/terraform.ts';
import { SHOP } from '../support/world.ts';
import { akamai } from './cdns/akamai.ts';
import { frontDoor } from './cdns/azure.ts';
import { fastly } from './cdns/fastly.ts';

const json = (status, body) => Response.json(body, { status });

function otherFastly({ clock }, names) {
  const { account, fetch } = createFastlySimulator({ clock });
  for (const id of names) account.createService({ ...SHOP, id, name: id, domain: [{ name: `${id}.test` }] });
  return fetch;
}

/** Whatever it answers for a group that is not its own, it lists only its own groups. */
function otherAkamai({ clock }, answerFor) {
  const { fetch } = createAkamaiSimulator({ clock });
  const groups = { groups: { items: [{ groupId: 'grp_9', groupName: 'Other', contractIds: ['ctr_9'] }] } };
  return async (request) => {
    const { pathname } = new URL(request.url);
    return pathname.endsWith('/groups') ? json(200, groups) : (answerFor(pathname) ?? fetch(request));
  };
}

const armError = (status, code) => json(status, { error: { code, message: code } });

/** For each CDN, how an account that is not the state's may answer. */
const OTHER_ACCOUNTS = [
  ['Fastly, with services of its own', fastly, (world) => otherFastly(world, ['theirs'])],
  ['Fastly, with none', fastly, (world) => otherFastly(world, [])],
  ['Akamai, which refuses', akamai, (world) => otherAkamai(world, () => json(403, { status: 403 }))],
  ['Akamai, which finds nothing', akamai, (world) => otherAkamai(world, () => undefined)],
  ['Front Door, in another tenant', frontDoor, () => async () => armError(404, 'SubscriptionNotFound')],
  [
    'Front Door, with no role',
    frontDoor,
    () => async (request) =>
      /\/profiles\?/.test(request.url) ? json(200, { value: [] }) : armError(403, 'AuthorizationFailed'),
  ],
] as const;

async function expectFault(world) {
  const view = await world.scan();
  const { faults, services } = await world.engine.views.fleet();
  const connection = world.engine.views
    .sources()
    .connections.find(({ provider }) => provider === world.service.provider);

  expect(connection.fault).toMatch(/account|tenant|role/);
  expect(faults).toEqual([{ scope: 'connection', name: connection.name, message: connection.fault }]);
  expect(new Set(services.map(({ verdicts }) => verdicts.health))).toEqual(new Set(['unknown']));
  expect(view.episodes).toEqual([]);
}

describe.each(OTHER_ACCOUNTS)('credentials for another account: %s', (_name, cdn, other) => {
  const mislead = (world) => world.restart({ transport: { fetch: other(world), clock: world.clock } });

  test('are a fault from the first scan, and nothing is deleted', async () => {
    const world = await cdn.createWorld();
    mislead(world);
    await expectFault(world);
  });

  test('are a fault when they replace the right ones, until those are back', async () => {
    const world = await cdn.createWorld();
    world.writeState(world.resources(), world.addServices(2).resources);
    await world.scan();
    mislead(world);
    await expectFault(world);

    world.restart();
    await world.scan();
    expect((await world.engine.views.fleet()).faults).toEqual([]);
  });

  test('delete nothing when one service is refreshed', async () => {
    const world = await cdn.createWorld();
    mislead(world);
    await world.scan();
    await world.engine.scanner.refresh(world.service);

    expect((await world.view()).verdicts.health).toBe('unknown');
  });
});

/** Front Door has no plain resource, and its "not found" names the subscription. */
const ON_THEIR_OWN = [
  [OTHER_ACCOUNTS[0], (account) => domainResource(account, account.createDomain('lone.example.com'))],
  [OTHER_ACCOUNTS[3], (account) => cpCodeResource(account, account.createCpCode('Lone'))],
].map(([row, lone]) => [...row, lone]);

test.each(ON_THEIR_OWN)('a resource with a row of its own is not deleted either: %s', async (_, cdn, other, lone) => {
  const world = await cdn.createWorld();
  world.writeState(world.resources(), lone(world.account));
  world.restart({ transport: { fetch: other(world), clock: world.clock } });
  await world.scan();

  const { services } = await world.engine.views.fleet();
  expect(services.map(({ verdicts }) => verdicts.health)).toEqual(['unknown', 'unknown']);
});
