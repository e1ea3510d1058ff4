// Secrets that no schema marks: in a header for the origin, under a telling name, inside a text, and in a set.
// @module-tag long

import { join } from 'node:path';
import { expect } from 'vitest';
import { planDocument } from '../../mocks/shared/plan-document.ts';
import { jsonReport } from '../../src/cli/output/json-report.ts';
import { jsonReview } from '../../src/cli/output/json-review.ts';
import { markdownReport } from '../../src/cli/output/markdown-report.ts';
import { markdownReview } from '../../src/cli/output/markdown-review.ts';
import { textReport } from '../../src/cli/output/text-report.ts';
import { textReview } from '../../src/cli/output/text-review.ts';
import { offersUndo } from '../../src/core/repair/effect.ts';
import { MINUTE } from '../../src/core/time/clock.ts';
import { check } from '../../src/engine/scan/check.ts';
import { episodesFile } from '../../src/proxy/downloads.ts';
import { contentsOf, temporaryFolder } from '../support/files.ts';
import { runToEnd } from '../support/repairs.ts';
import { review } from '../support/review.ts';
import { leaksIn, withSecrets } from './cdns/secret-places.ts';
import { withChannels } from './channels.ts';
import { onEveryCdn } from './contract.ts';
import { restoreAll } from './eventful-day.ts';

const changesOf = ({ places }) => Object.values(places).map(({ path }) => `changed ${path.join(' > ')}`);

onEveryCdn('untouched secrets show nothing, and each changed one is one change', async (createWorld, cdn) => {
  const world = withSecrets(await createWorld(), cdn);
  expect(await world.scan()).toMatchObject({ paths: [], episodes: [], verdicts: { health: 'in-sync' } });

  world.plant(2);
  const { paths, differences } = await world.scan();
  expect(paths.toSorted()).toEqual(changesOf(world).toSorted());
  const { state, live } = differences.find(({ path }) => String(path) === String(world.places.text.path));
  expect([state.text, live.text]).toEqual(Array(2).fill(expect.stringMatching(/readable.*‹secret \w{8}›/s)));
  expect(state.text).not.toBe(live.text);
});

onEveryCdn('no secret reaches a viewer, a message, the audit log or the database', async (createWorld, cdn) => {
  const folder = temporaryFolder();
  const created = await createWorld({ database: join(folder, 'driftline.db') });
  const world = withSecrets(withChannels(created, { hasValues: true }), cdn);
  const { engine } = world;
  await world.scan();
  world.plant(2);
  await world.scan();
  world.clock.advance(11 * MINUTE);
  const { episodes } = await world.scan();
  const code = await engine.code.view(world.service);
  expect(JSON.stringify(code)).toMatch(/readable[^"]*(\\"|\$\{var\.)/);
  for (const { id } of episodes) await engine.holds.place({ episode: id, reason: 'Rotating', until: 'change' }, 'ana');
  const typed = { service: world.name, path: [...world.places.set.path, 'Bearer PLANTED-set-2'], reason: 'Rotating' };
  await expect(engine.holds.place({ ...typed, until: world.clock.now() + MINUTE }, 'ana')).rejects.toThrow(
    /credential/,
  );
  await engine.history.catchUp();
  const held = await world.scan();
  expect(held.report.held).toHaveLength(episodes.length);

  world.plant(3);
  expect((await world.scan()).report.held).toBeUndefined();
  const csv = await episodesFile(await engine.views.episodes({}), 'csv').text();
  expect(csv).toContain('readable');
  expect(world.received.webhook).not.toEqual([]);
  const served = await engine.views.served(world.service);
  expect(JSON.stringify(served.resources.map(({ fields }) => fields))).toMatch(/readable[^‹]*‹secret/);
  const histories = await Promise.all(
    served.resources.map(({ key }) => engine.history.field(world.service, { resource: key, path: [] })),
  );
  expect(JSON.stringify(histories)).toContain('readable');
  const shown = [
    served,
    histories,
    held,
    code,
    csv,
    world.received,
    await engine.views.audit(),
    await engine.holds.view(),
    contentsOf(folder),
  ];
  expect(leaksIn(shown)).toEqual([]);
  await world.store.close();
});

onEveryCdn('no secret is printed by check or review, in any format', async (createWorld, cdn) => {
  const world = withSecrets(await createWorld(), cdn);
  const before = world.resources();
  world.plant(2);
  const result = await check(world.options, () => true);
  const reviewed = await review(planDocument(before, world.resources()));
  const printed = [
    ...[textReport, jsonReport, markdownReport].map((print) => print(result)),
    ...[textReview, jsonReview, markdownReview].map((print) => print(reviewed)),
  ];
  for (const text of printed) expect(text).toContain(world.places.header.path.at(-1));
  expect(leaksIn(printed)).toEqual([]);
  expect(reviewed.verdict).toBe('clear');
});

onEveryCdn('one repair writes all the real secrets', async (createWorld, cdn) => {
  const world = withSecrets(await createWorld(), cdn);
  const intended = world.servedSecrets();
  await world.scan();
  world.plant(2);
  const repair = await runToEnd(world, await restoreAll(world));
  expect(repair.message ?? repair.status).toBe('succeeded');
  expect(world.servedSecrets()).toEqual(intended);
  expect((await world.scan()).paths).toEqual([]);
});

for (const place of ['header', 'name', 'text', 'set'])
  onEveryCdn(`a repair of a secret in a ${place} is undone, or says that it cannot be`, async (createWorld, cdn) => {
    const world = withSecrets(await createWorld(), cdn);
    const intended = world.servedSecrets();
    await world.scan();
    world.plant(2, [place]);
    const drifted = world.servedSecrets();
    const repair = await runToEnd(world, await restoreAll(world));
    expect(world.servedSecrets()).toEqual(intended);

    const isInFrozenVersion = cdn === 'Akamai' || (cdn === 'Fastly' && place !== 'name');
    expect(repair.plan.irreversible ?? []).toEqual(isInFrozenVersion ? [] : [expect.stringMatching(/secret/)]);
    const undo = await world.engine.repairs.prepareUndo(repair.id, 'ben');
    expect(offersUndo(repair)).toBe(!undo.blocker);
    if (!undo.blocker) await runToEnd(world, undo);
    expect(world.servedSecrets()).toEqual(isInFrozenVersion ? drifted : intended);
    expect(leaksIn([repair, undo, await world.engine.views.audit(), await world.scan()])).toEqual([]);
  });
