import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Libsql from 'libsql';
import { expect, test } from 'vitest';
import { temporaryFolder } from './support/files.ts';
import { createWorld } from './support/world.ts';

// The fixture is a dump of what format 1 stored: drift, an outage, and its repair.
test('a store of format 1 opens whole, and its open episode goes on', async () => {
  const database = join(temporaryFolder(), 'store.db');
  const old = new Libsql(database);
  old.exec(readFileSync(new URL('fixtures/store-1.sql', import.meta.url), 'utf8'));
  old.close();

  const world = await createWorld({ database });
  world.account.change('shop', { settings: { default_ttl: 60 } });
  world.clock.advance(120_000);
  const before = await world.view();
  expect(before).toMatchObject({ paths: ['changed default_ttl'], repairs: [{ status: 'succeeded' }] });
  expect(before.outcomes.toSorted()).toEqual(['open', 'repaired']);
  expect(before.observations.map(({ health }) => health)).toEqual(
    expect.arrayContaining(['in-sync', 'down', 'drifted']),
  );
  expect(await world.auditActions()).toContain('repair.succeeded');
  expect((await world.scan()).episodes.map(({ id }) => id)).toEqual(before.episodes.map(({ id }) => id));
});
