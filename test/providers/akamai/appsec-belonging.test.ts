// Which of Akamai's security resources belong to a property.
import { expect, test } from 'vitest';
import { familyWorld } from '../../contract/families/suite.ts';
import { APPSEC, wafOff } from './appsec.ts';

test('a security configuration belongs to the property that has its hostname, and has no row', async () => {
  const world = await familyWorld(APPSEC);
  const { id } = world.service;
  expect((await world.scan(id)).shared).toMatchObject([{ id: world.unit, verdicts: { health: 'in-sync' } }]);
  const { services } = await world.engine.views.fleet();
  expect(services.filter(({ isShownElsewhere }) => !isShownElsewhere)).toMatchObject([{ id }]);

  world.security.change(world.config, wafOff);
  expect((await world.scan(id)).verdicts).toMatchObject({ health: 'drifted', serving: 'yes' });
});
