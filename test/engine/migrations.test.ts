import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Libsql from 'libsql';
import { expect, test } from 'vitest';
import { createMask } from '../../src/core/secrets/mask.ts';
import { scrubOlderStore } from '../../src/engine/scrub/older-store.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { temporaryFolder } from '../support/files.ts';
import { createWorld } from '../support/world.ts';

async function worldOn(format) {
  const database = join(temporaryFolder(), 'store.db');
  const old = new Libsql(database);
  old.exec(readFileSync(new URL(`../fixtures/store-${format}.sql`, import.meta.url), 'utf8'));
  old.close();

  const world = await createWorld({ database });
  await scrubOlderStore(world.store, { providers: PROVIDERS, mask: createMask(new Uint8Array(32)), now: 0 });
  world.account.change('shop', { settings: { default_ttl: 60 } });
  world.clock.advance(150_000);
  return world;
}

// Each fixture is a dump of what that format stored: drift, an outage, and its repair.
test.each([1, 2, 5])('a store of format %i opens whole, and its open episode goes on', async (format) => {
  const world = await worldOn(format);
  const before = await world.view();
  expect(before).toMatchObject({ paths: ['changed default_ttl'], repairs: [{ status: 'succeeded' }] });
  expect(before.outcomes.toSorted()).toEqual(['open', 'repaired']);
  expect(before.observations.map(({ health }) => health)).toEqual(
    expect.arrayContaining(['in-sync', 'down', 'drifted']),
  );
  expect(await world.auditActions()).toContain('repair.succeeded');
  expect((await world.scan()).episodes.map(({ id }) => id)).toEqual(before.episodes.map(({ id }) => id));
});

test.each([2, 5])('a store of format %i keeps its holds, standby, events and pushed states', async (format) => {
  const world = await worldOn(format);
  const { holds, standby, events, report } = await world.scan();
  expect(holds).toMatchObject([{ reason: 'Load test' }]);
  expect(report.held).toHaveLength(1);
  expect(standby).toMatchObject({ reason: 'Idle half' });
  expect(events.map(({ kind }) => kind)).toContain('deactivation');
  expect((await world.engine.fleet()).stateNames).toContain('empty.tfstate');
});

test.each([5])('a store of format %i keeps its reviews, and its tokens still work', async (format) => {
  const { engine } = await worldOn(format);
  const [{ id }] = (await engine.reviews.list()).reviews;
  expect(await engine.reviews.get(id)).toMatchObject({ name: 'destroy.json', verdict: 'hazards' });
  const token = 'dl_ced6266857caa1487dbc51e8c6e19785a4668f775c4fa4552cac3843939a2447';
  expect(await engine.access.find(token)).toMatchObject({ name: 'grafana (token)', grant: { role: 'viewer' } });
});
