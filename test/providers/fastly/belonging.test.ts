// Which of Fastly's shared resources belong to a service.
import { expect, test } from 'vitest';
import { familyWorld } from '../../contract/families/suite.ts';
import { NGWAF } from './ngwaf.ts';
import { TLS } from './tls.ts';

async function kindsSharedBy(world) {
  world.record();
  await world.scan();
  return (await world.scan()).shared.map(({ kind }) => kind).sort();
}

test("a workspace and the account's rules belong to a service while its state has the WAF on", async () => {
  const world = await familyWorld(NGWAF);
  expect(await kindsSharedBy(world)).toEqual([]);
  world.account.enableProduct('shop', 'ngwaf', { workspace_id: 'prod' });
  expect(await kindsSharedBy(world)).toEqual(['WAF account rule', 'WAF account signal', 'WAF workspace']);
});

test('TLS belongs to the service that has its domain, with the mutual authentication on it', async () => {
  const world = await familyWorld(TLS);
  expect(await kindsSharedBy(world)).toEqual(['TLS subscription']);
  world.account.change('shop', { domain: [{ name: 'api.example.com' }] });
  expect(await kindsSharedBy(world)).toEqual(['Mutual authentication', 'TLS certificate', 'TLS subscription']);
});
