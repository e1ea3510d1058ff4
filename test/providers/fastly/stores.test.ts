import { describe, expect, test } from 'vitest';
import { storeResource } from '../../../mocks/fastly/stores/terraform.ts';
import { isAllowed } from '../../../src/http/allow-list.ts';
import { ALLOW_LIST } from '../../../src/providers/fastly/stores/api.ts';
import { familyWorld } from '../../contract/families/suite.ts';
import { hazardsOf } from '../../support/review.ts';
import { STORES } from './stores.ts';
import { COMPUTE } from './versionless.ts';

const callsIn = ({ fastly }) =>
  fastly.requests.all().flatMap(({ path }) => (STORES.calls.test(path) ? path.replace(/\?.*/, '') : []));

describe.each(['kv', 'config', 'secret', 'acl'])('a service that links a %s store', (kind) => {
  async function linkedWorld({ isInState }) {
    const world = await familyWorld(STORES, { service: COMPUTE });
    world.account.change('shop', { resource: [{ name: 'data', resource_id: world.ids[kind] }] });
    world.record();
    if (!isInState) world.writeState(world.resources());
    expect((await world.scan()).verdicts.health).toBe('in-sync');
    return world;
  }

  test('has a problem once that is deleted, although no state has the store', async () => {
    const world = await linkedWorld({ isInState: false });
    world.fastly.requests.clear();
    await world.scanOnTimer();
    expect(callsIn(world)).toHaveLength(1);

    world.account.stores.delete(kind, world.ids[kind]);
    const view = await world.scan();
    expect(view.rules).toEqual(['fastly/linked-store-missing']);
    expect(view.verdicts.health).not.toBe('in-sync');
  });

  test('is not in sync either where a state has the store, which is then the one problem', async () => {
    const world = await linkedWorld({ isInState: true });
    world.account.stores.delete(kind, world.ids[kind]);
    const rules = (await world.scanAll()).flatMap(({ findings }) => findings.map(({ rule }) => rule));
    expect(rules).toEqual(['resource-missing']);
    expect((await world.view()).verdicts.health).not.toBe('in-sync');
  });
});

test.each([403, 404])('lists that answer %i prove no linked store missing', async (status) => {
  const world = await familyWorld(STORES, { service: COMPUTE });
  world.account.change('shop', { resource: [{ name: 'data', resource_id: world.ids.kv }] });
  world.writeState(world.resources());
  world.fastly.faults.on({ path: STORES.calls }).respond(status);
  const { rules, report } = await world.scan();
  expect(rules).toEqual([]);
  expect(JSON.stringify(report)).toContain('Not checked: whether the stores that it links exist.');
});

test('an account with no store in state and no link costs no call', async () => {
  const world = await familyWorld(STORES);
  world.writeState(world.resources());
  await world.scan();
  expect(callsIn(world)).toEqual([]);
});

test('300 stores take a call per kind and one per list of entries, at first and when quiet', async () => {
  const world = await familyWorld(STORES);
  const { account } = world;
  const more = Array.from({ length: 296 }, (_, n) =>
    storeResource(account, 'kv', account.stores.create('kv', `s${n}`)),
  );
  world.writeState(world.recorded, more);
  for (const _scan of ['first', 'quiet']) {
    world.fastly.requests.clear();
    await world.scanOnTimer();
    expect(callsIn(world)).toHaveLength(6);
  }
});

test.each(['stores/kv/1/keys', 'stores/kv/1/keys/a', 'stores/secret/1/secrets', 'stores/secret/1/secrets/a'])(
  '%s cannot be read',
  (path) => expect(isAllowed(ALLOW_LIST, 'GET', ['resources', ...path.split('/')])).toBe(false),
);

test('a Compute ACL that state has only the first page of has no drift in the rest', async () => {
  const world = await familyWorld(STORES);
  const { account, ids } = world;
  account.stores.putAclEntries(
    ids.acl,
    Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`10.0.${n}.0/24`, 'BLOCK'])),
  );
  world.record();
  account.stores.putAclEntries(ids.acl, { '10.0.1.0/24': null });
  expect(await world.scan(ids.acl)).toMatchObject({
    paths: ['removed entries > 10.0.1.0/24'],
    notCompared: ['entries'],
  });
});

test('a store that is destroyed with its entries is one hazard', async () => {
  const { recorded } = await familyWorld(STORES);
  const kept = recorded.filter(({ type }) => !type.startsWith('fastly_configstore'));
  expect(await hazardsOf(recorded, kept)).toEqual(['medium fastly/contents-lost']);
});
