import { expect, test } from 'vitest';
import { dictionaryItemsResource, domainResource, serviceResource } from '../../../mocks/fastly/terraform.ts';
import { SHOP } from '../../support/world.ts';
import { createFastlyWorld } from './account.ts';

const SHARE = 60;

/** One service with this many dictionaries, each a call to read, after its first scan. */
async function withDictionaries(count, others = () => []) {
  const names = Array.from({ length: count }, (_, index) => `d${String(index).padStart(3, '0')}`);
  const own = await createFastlyWorld({
    service: { ...SHOP, dictionary: names.map((name) => ({ name, items: { a: '1' } })) },
  });
  const { account, world } = own;
  const otherResources = others(account);
  const apply = async () => {
    const items = names.map((name) => dictionaryItemsResource(account, 'shop', name));
    world.writeState(serviceResource(account, 'shop'), items, otherResources);
    await own.readState();
  };
  await apply();
  await own.look();
  return Object.assign(own, { apply, last: names.at(-1) });
}

const itemCalls = ({ calls }) => calls.filter((path) => path.endsWith('/items'));
const troubled = ({ resources }) => resources.map(({ status }) => status).filter((status) => status !== 'in-sync');

test('a small account is read in full on every scan', async () => {
  const own = await withDictionaries(SHARE);
  own.account.putItems('shop', own.last, { a: '2' });
  const scan = await own.look();
  expect([scan.calls.length, troubled(scan), scan.report.notes]).toEqual([1 + SHARE, ['drifted'], []]);
});

test('a large one is read in turns, oldest first, and its reports stay the same', async () => {
  const own = await withDictionaries(3 * SHARE);
  const scans = [await own.look(), await own.look(), await own.look()];
  expect(scans.map(({ calls }) => calls.length)).toEqual([1 + SHARE, 1 + SHARE, 1 + SHARE]);
  expect(new Set(scans.flatMap(itemCalls)).size).toBe(3 * SHARE);
  expect(scans[0].report.notes).toEqual([expect.stringContaining('at most 15 minutes old')]);
  expect(scans[2].report).toEqual(scans[0].report);

  own.account.deactivate('shop');
  expect((await own.look()).report.serving).toBe('no');
});

test('what state changes is read before it is compared', async () => {
  const own = await withDictionaries(3 * SHARE);
  own.account.putItems('shop', own.last, { a: '2' });
  await own.apply();
  const scan = await own.look();
  expect([itemCalls(scan).length, troubled(scan)]).toEqual([SHARE + 1, []]);
});

test.each([
  ['the version moves', 'watch', (own) => own.account.change('shop')],
  ['it is too old', 'watch', (own) => own.clock.advance(15 * 60_000)],
  ['someone refreshes', 'refresh', () => {}],
  ['a repair looks', 'repair', () => {}],
])('everything is read when %s, and no later scan goes back', async (_, priority, act) => {
  const own = await withDictionaries(3 * SHARE);
  own.account.putItems('shop', own.last, { a: '2' });
  act(own);
  const scan = await own.look(priority);
  expect([itemCalls(scan).length, troubled(scan)]).toEqual([3 * SHARE, ['drifted']]);
  expect(troubled(await own.look())).toEqual(['drifted']);

  // A difference does not wait for its turn.
  own.account.putItems('shop', own.last, { a: '1' });
  expect(troubled(await own.look())).toEqual([]);
});

test('a failed read is unknown until another works, and failures stay within the share', async () => {
  const own = await withDictionaries(3 * SHARE);
  const mend = own.fastly.faults.on({ path: /items/ }).respond(403);
  expect(troubled(await own.look())).toEqual(Array(SHARE).fill('unknown'));
  const second = await own.look();
  expect([itemCalls(second).length, troubled(second).length]).toEqual([SHARE, 1.5 * SHARE]);
  mend();
  await own.look();
  await own.look();
  expect(troubled(await own.look())).toEqual([]);
});

test('products take turns too and are read when state moves, while domains are read by every scan', async () => {
  let [domain, inState] = ['', []];
  const own = await withDictionaries(3 * SHARE, (account) => {
    account.enableProduct('shop', 'websockets');
    domain = account.createDomain('www.example.com', { service_id: 'shop' });
    inState = [domainResource(account, domain)];
    return inState;
  });
  const calls = [await own.look(), await own.look(), await own.look()].flatMap((scan) => scan.calls);
  expect(calls.filter((path) => path.includes('websockets'))).toHaveLength(1);
  expect(calls.filter((path) => path.endsWith('/domains'))).toHaveLength(3);

  await own.look('refresh');
  for (const [round, description] of ['one', 'two'].entries()) {
    own.account.updateDomain(domain, { description });
    own.account.enableProduct('shop', ['origin_inspector', 'domain_inspector'][round]);
    inState[0] = domainResource(own.account, domain);
    await own.apply();
    expect(troubled(await own.look())).toEqual([]);
  }
});
