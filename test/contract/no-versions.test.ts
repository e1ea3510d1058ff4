// A plain resource that belongs to no service has no versions, even on a CDN whose services have.
import { expect, test } from 'vitest';
import { cpCodeResource } from '../../mocks/akamai/terraform.ts';
import { configStoreEntriesResource } from '../../mocks/fastly/terraform.ts';
import { createAkamaiWorld } from '../providers/akamai/world.ts';
import { createWorld } from '../support/world.ts';

test.each([
  ['Fastly', createWorld, (account) => account.createConfigStore({ mode: 'a' }), configStoreEntriesResource],
  ['Akamai', createAkamaiWorld, (account) => account.createCpCode('Unused'), cpCodeResource],
])('a row of its own says that %s keeps no versions of it', async (label, create, make, resourceOf) => {
  const world = await create();
  const id = make(world.account);
  world.writeState(resourceOf(world.account, id));
  expect((await world.scan(id)).statuses).toEqual(['in-sync']);
  const comparing = world.engine.history.compare({ ...world.service, id }, { before: 'v1', after: 'v2' });
  await expect(comparing).rejects.toThrow(`${label} keeps no versions of it.`);

  // Nothing failed to be read, so it is no reason to warn that changes may be missing.
  await world.engine.history.catchUp();
  const { isReading, notes } = (await world.view(id)).history;
  expect(isReading).toBe(false);
  expect(notes.join()).not.toContain('no versions');
});
