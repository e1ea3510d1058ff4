// Release e03559e kept in clear the secrets that no schema marks.
// @module-tag long
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished } from 'vitest';
import { openStorage, storageAt } from '../../src/cli/storage.ts';
import { serviceKey } from '../../src/core/diff/keys.ts';
import { createMask } from '../../src/core/secrets/mask.ts';
import { MINUTE } from '../../src/core/time/clock.ts';
import { contentHash } from '../../src/core/value/json.ts';
import { scrubOlderStore } from '../../src/engine/scrub/older-store.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { libsqlDialect } from '../../src/store/drivers/libsql.ts';
import { dumpStore, loadStore } from '../../src/store/dump.ts';
import { Store } from '../../src/store/store.ts';
import { newDatabase } from '../support/database.ts';
import { contentsOf, temporaryFolder } from '../support/files.ts';
import { runToEnd } from '../support/repairs.ts';
import { leaksIn, withSecrets } from './cdns/secret-places.ts';
import { withChannels } from './channels.ts';
import { onEveryCdn } from './contract.ts';
import { eventfulDay, restoreAll } from './eventful-day.ts';

function olderFolder(cdn) {
  const folder = temporaryFolder();
  const fixture = new URL(
    `../fixtures/secrets-${cdn === 'Front Door' ? 'azure' : cdn.toLowerCase()}.db.gz`,
    import.meta.url,
  );
  writeFileSync(join(folder, 'driftline.db'), gunzipSync(readFileSync(fixture)));
  writeFileSync(join(folder, 'digest.key'), '00'.repeat(32));
  expect(leaksIn(contentsOf(folder)).length).toBeGreaterThan(20);
  return folder;
}

function bodiesIn(database) {
  return dumpStore(database(), async (_format, batches) => {
    const bodies = [];
    for await (const { rows } of batches) bodies.push(...rows.map(({ body }) => body));
    return bodies;
  });
}

async function upgraded(createWorld, cdn) {
  const world = withSecrets(withChannels(await createWorld(), { hasValues: true }), cdn);
  await eventfulDay(world);
  world.messages();
  world.pages();

  const folder = olderFolder(cdn);
  let close = async () => undefined;
  onTestFinished(() => close());
  const open = async () => {
    await close();
    const opened = await openStorage(storageAt(folder, {}));
    close = opened.close;
    world.opened = opened.store;
    world.restart({ store: opened.store });
  };
  await open();
  return Object.assign(world, { folder, open });
}

onEveryCdn('an older store is scrubbed as it is opened, once, and its audit log says so', async (createWorld, cdn) => {
  const world = await upgraded(createWorld, cdn);
  expect(leaksIn(contentsOf(world.folder))).toEqual([]);
  const actions = await world.auditActions();
  expect(actions).toEqual(expect.arrayContaining(['repair.succeeded', 'hold.placed', 'plan.reviewed']));
  expect(actions.at(-1)).toBe('store.scrubbed');
  expect(JSON.stringify(await world.view())).toContain('readable');

  await world.open();
  expect(await world.auditActions()).toEqual(actions);
});

onEveryCdn('its open episodes and holds go on, and nobody is told anything', async (createWorld, cdn) => {
  const world = await upgraded(createWorld, cdn);
  const standing = ({ episodes, events }) => ({
    open: episodes.filter(({ outcome }) => !outcome).map(({ id, hold, problem, cause }) => [id, hold, problem, cause]),
    counts: [episodes.length, events.length],
  });
  const before = standing(await world.view());
  const actions = await world.auditActions();
  await world.scan();
  world.clock.advance(11 * MINUTE);
  const view = await world.scan();
  expect(standing(view)).toEqual(before);
  expect(before.open.filter(([, , { type }]) => type === 'difference')).toHaveLength(4);
  expect(view.report.held).toHaveLength(2);
  expect([world.messages(), world.pages(), await world.auditActions()]).toEqual([[], [], actions]);

  expect((await runToEnd(world, await restoreAll(world))).status).toBe('succeeded');
  expect(world.servedSecrets()).toEqual(['header-1', 'name-1', 'set-3', 'text-3'].map((one) => `PLANTED-${one}`));
  expect(leaksIn(contentsOf(world.folder))).toEqual([]);
});

// Otherwise a failed apply that the earlier release took for drift stays open, and is absorbed when state goes back.
onEveryCdn('masking a state is not taken for a move of it', async (createWorld, cdn) => {
  const world = await upgraded(createWorld, cdn);
  const { episodes, report } = await world.view();
  const { resources } = await world.opened.cursors.state(serviceKey(report));
  const seen = episodes.filter(({ outcome, problem }) => !outcome && problem.type === 'difference');
  const hashOf = ({ resource }) => contentHash(resources.find(({ key }) => key === resource).fields);
  expect(seen).toHaveLength(4);
  expect(seen.map(({ stateHash }) => stateHash)).toEqual(seen.map(hashOf));
});

onEveryCdn('a held secret that changed during the upgrade ends its hold', async (createWorld, cdn) => {
  const world = await upgraded(createWorld, cdn);
  world.plant(4, ['set']);
  await world.scan();
  expect((await world.auditActions()).filter((action) => action === 'hold.ended')).toHaveLength(1);
});

onEveryCdn('a backup of it is scrubbed once restored, and a later backup needs no more of that', async (_, cdn) => {
  const restored = async (dialect) => {
    const database = await newDatabase(join(temporaryFolder(), 'restored.db'));
    await dumpStore(dialect, (format, batches) => loadStore(database(), { format, batches }, async () => undefined));
    const store = await Store.open(database());
    await scrubOlderStore(store, { providers: PROVIDERS, mask: createMask(new Uint8Array(32)), now: 0 });
    await store.close();
    return database;
  };
  const first = await restored(libsqlDialect(join(olderFolder(cdn), 'driftline.db')));
  expect(leaksIn(await bodiesIn(first))).toEqual([]);
  expect(await bodiesIn(await restored(first()))).toEqual(await bodiesIn(first));
});
