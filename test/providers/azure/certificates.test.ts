import { expect, test } from 'vitest';
import { DAY } from '../../../src/core/time/clock.ts';
import { CERTIFICATES } from '../../contract/cdns/certificates.ts';
import { createAzureWorld } from './world.ts';

async function expiringWorld() {
  const world = await createAzureWorld();
  CERTIFICATES['Front Door'](world, { expiresAt: world.clock.now() + 9 * DAY, isManaged: false });
  world.record();
  return world;
}

test('a secret that loses its date is listed as not checked, and its warning stays open', async () => {
  const world = await expiringWorld();
  await world.scan();
  world.account.force(world.ids.secret('first'), { parameters: { expirationDate: '0001-01-01T00:00:00+00:00' } });
  const { report, outcomes } = await world.scan();
  expect(report.resources.flatMap(({ notCompared }) => notCompared)).toMatchObject([
    { reason: expect.stringMatching(/^Not checked: when the certificate/) },
  ]);
  expect(outcomes).toEqual(['open']);
});

test('a domain whose route is disabled does not count', async () => {
  const world = await expiringWorld();
  world.account.update(world.ids.route('main', 'api'), { enabledState: 'Disabled' });
  world.record();
  const { report } = await world.scan();
  expect(report.resources.flatMap(({ findings }) => findings)).toContainEqual(
    expect.objectContaining({ title: expect.stringMatching(/^The certificate for www.example.com expires/) }),
  );
});
