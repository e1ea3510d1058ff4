// What someone adds to a managed service in the console, where its state has no place for it.
import { expect, test } from 'vitest';
import { domainResource, serviceResource } from '../../../mocks/fastly/terraform.ts';
import { MINUTE, SECOND } from '../../../src/core/time/clock.ts';
import { NO_POLICY } from '../../../src/engine/access/policy.ts';
import { createWorld } from '../../support/world.ts';

const findingsIn = ({ report }) => report.resources.flatMap(({ findings }) => findings);
const switchOnWaf = ({ account }) => account.enableProduct('shop', 'ngwaf', { workspace_id: 'ws1' });

async function watch(world, ms) {
  for (let passed = 0; passed < ms; passed += 15 * SECOND) {
    world.clock.advance(15 * SECOND);
    await world.engine.perform({ queue: 'scans', connection: 0 });
  }
  return world.view();
}

test('a versionless domain that no state links shows on its service, until one does', async () => {
  const world = await createWorld();
  await world.scan();
  const id = world.account.createDomain('extra.example.com', { service_id: 'shop' });
  world.account.createDomain('idle.example.com');

  expect(findingsIn(await world.scan())).toMatchObject([
    { rule: 'fastly/unmanaged-domain', severity: 'low', title: expect.stringContaining('extra.example.com') },
  ]);

  world.writeState(serviceResource(world.account, 'shop'), domainResource(world.account, id));
  expect(findingsIn(await watch(world, 15 * SECOND))).toEqual([]);
});

test('a product with no block in state shows, and says when an apply would switch it off', async () => {
  const world = await createWorld();
  switchOnWaf(world);
  expect(findingsIn(await world.scan())).toMatchObject([
    { rule: 'fastly/unmanaged-product', severity: 'low', message: expect.stringMatching(/leaves it on/) },
  ]);

  world.account.change('shop', {});
  expect(findingsIn(await world.scan())).toMatchObject([
    { severity: 'medium', message: expect.stringMatching(/next apply would switch it off/) },
  ]);

  world.writeState();
  expect(findingsIn(await world.scan())).toEqual([]);
});

test('an ignored product is not reported', async () => {
  const ignores = [{ path: ['product_enablement'], reason: 'Security owns it' }];
  const world = await createWorld({ policy: { ...NO_POLICY, ignores } });
  switchOnWaf(world);
  expect(findingsIn(await world.scan())).toEqual([]);
});

test('a list that cannot be read is noted, and ends no finding', async () => {
  const world = await createWorld();
  switchOnWaf(world);
  await world.scan();
  world.fastly.faults.on({ path: /enabled-products/ }).respond(403);
  world.restart();
  const view = await world.scan();

  expect(view.outcomes).toEqual(['open']);
  expect(view.report.notes).toEqual([expect.stringMatching(/products .* not known/)]);
});

test('timed scans find both within six minutes, for twelve calls in five', async () => {
  const world = await createWorld();
  await watch(world, 15 * SECOND);
  switchOnWaf(world);
  world.account.createDomain('extra.example.com', { service_id: 'shop' });
  world.fastly.requests.clear();

  expect((await watch(world, 6 * MINUTE)).rules).toEqual(['fastly/unmanaged-domain', 'fastly/unmanaged-product']);
  // The families check its certificates and its WAF within budgets of their own.
  const isList = ({ path }) => !/^\/(service|tls|ngwaf)|\/ngwaf\/services\/shop/.test(path);
  expect(world.fastly.requests.all().filter(isList)).toHaveLength(12);
});
