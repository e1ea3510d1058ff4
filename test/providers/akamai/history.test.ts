import { describe, expect, test } from 'vitest';
import {
  activationResource,
  includeActivationResource,
  includeResource,
  propertyResource,
} from '../../../mocks/akamai/terraform.ts';
import { behavior, defaultRule, include, SITE_SECRETS } from '../../../mocks/akamai/trees.ts';
import { MINUTE } from '../../../src/core/time/clock.ts';
import { NO_POLICY } from '../../../src/engine/access/policy.ts';
import { tap } from '../../support/connected.ts';
import { createAkamaiWorld, shortenTtl, TTL } from './world.ts';

const SECRET_RULES = { policy: { ...NO_POLICY, secrets: [{ path: ['rules'] }] } };

async function watching(options) {
  const world = await createAkamaiWorld(options);
  const cdn = tap(world);
  await cdn.scan();
  return { world, cdn, ...world };
}

const pathsIn = (changes) =>
  changes.flatMap(({ differences }) => differences.map(({ kind, path }) => `${kind} ${path.join(' > ')}`));
const ruleReads = ({ requests }) => requests.all().filter(({ path }) => /\/versions\/\d+\/rules/.test(path)).length;

describe('records', () => {
  test('are what took effect on production, with no activator, since Akamai names none', async () => {
    const { cdn, account, id, clock } = await watching();
    const steps = [
      () => account.as('priya').change(id, shortenTtl),
      () => account.change(id, {}, ['STAGING']),
      () => account.activate(id, 3, 'PRODUCTION', { outcome: 'fail' }),
      () => account.activate(id, 1),
      () => account.deactivate(id),
      () => account.activate(id, 1),
      () => account.activate(id, 3, 'PRODUCTION', { outcome: 'hang' }),
    ];
    const instants = steps.map((step) => {
      clock.advance(20 * MINUTE);
      step();
      return clock.now();
    });
    await cdn.scan();
    const { events, versions } = await cdn.records();
    expect(events.map(({ kind, summary, version, by }) => [kind, summary, version, by])).toEqual([
      ['activation', 'Activated v1', 'v1', undefined],
      ['activation', 'Activated v2', 'v2', undefined],
      ['rollback', 'Rolled back to v1', 'v1', undefined],
      ['deactivation', 'Deactivated v1', 'v1', undefined],
      ['activation', 'Activated v1', 'v1', undefined],
    ]);
    expect([events[1].at, versions]).toEqual([instants[0], ['v3', 'v2', 'v1']]);
    expect((await cdn.records(instants[3] + 1)).events).toEqual(events.slice(2));
    expect(await cdn.account.versions.authorOf(cdn.service(), 'v2', 'refresh')).toBe('priya');
  });

  test.each([
    [true, 'Fell back to v1'],
    [false, 'Rolled back to v1'],
  ])('show a fast fallback as a rollback (Akamai says so: %s)', async (showsFastFallback, summary) => {
    const { world, cdn, account, id } = await watching();
    account.configure({ showsFastFallback });
    account.change(id, shortenTtl);
    await cdn.scan();
    await world.confirm(await world.prepare('fast-fallback'));
    expect((await cdn.records()).events.at(-1)).toMatchObject({ kind: 'rollback', summary });
  });
});

describe('the assessment', () => {
  test('has a stamp that a quiet scan keeps for one call, and that a change made and undone moves', async () => {
    const { cdn, account, akamai, id, clock } = await watching();
    account.change(id, shortenTtl, ['STAGING']);
    const { historyStamp } = await cdn.scan();
    akamai.requests.clear();
    expect((await cdn.scan()).historyStamp).toBe(historyStamp);
    expect(akamai.requests.all().filter(({ path }) => path.startsWith('/papi/'))).toHaveLength(1);

    // No version number moves, so only the slow read of the activations can tell.
    account.activate(id, 2);
    account.activate(id, 1);
    clock.advance(10 * MINUTE);
    expect((await cdn.scan()).historyStamp).not.toBe(historyStamp);
  });

  test('is activating while production is, and not for staging', async () => {
    const { cdn, account, id } = await watching();
    account.draft(id, shortenTtl);
    account.activate(id, 2, 'STAGING', { outcome: 'hang' });
    expect((await cdn.scan()).isActivating).toBe(false);
    account.activate(id, 2, 'PRODUCTION', { outcome: 'hang' });
    expect((await cdn.scan()).isActivating).toBe(true);
    account.finishActivations(id);
    expect((await cdn.scan()).isActivating).toBe(false);
  });
});

describe('versions', () => {
  test('are compared with each other in either direction, and with state as a scan does', async () => {
    const { world, cdn, account, id } = await watching();
    account.change(id, shortenTtl);
    account.change(id, { rules: (root) => void Object.assign(root, { comments: 'Only a comment' }) });
    const { differences } = await world.scan();
    const [{ versions }, service] = [cdn.account, cdn.service()];
    const [change] = await versions.between(service, 'v2', 'v1', 'refresh');
    expect(change).toMatchObject({ resource: service.resources[0].key, differences: [{ state: '1m' }] });
    expect(await versions.between(service, 'v2', 'v3', 'refresh')).toEqual([]);
    expect(await versions.against(service, 'v1', 'refresh')).toEqual([]);
    expect((await versions.against(service, 'v3', 'refresh'))[0].differences).toEqual(differences);
    await expect(versions.between(service, 'v1', 'v9', 'refresh')).rejects.toThrow('from v1 to v3');
    expect(cdn.provider.tableOf(service.resources[0])).toHaveProperty('rules');
  });

  test('leave what is ignored out of drift, and not out of what changed', async () => {
    const { world, account, id } = await watching();
    const ignores = [{ path: ['rules', 'Static content'], reason: 'Tuned by the media team' }];
    const cdn = tap(world, { policy: { ...NO_POLICY, ignores } });
    account.change(id, shortenTtl);
    await cdn.scan();
    expect(await cdn.account.versions.against(cdn.service(), 'v2', 'refresh')).toEqual([]);
    expect(pathsIn(await cdn.account.versions.between(cdn.service(), 'v1', 'v2', 'refresh'))).toEqual([TTL]);
  });

  test('are not measured by a version that state has not activated yet', async () => {
    const { world, cdn, account, id } = await watching();
    account.draft(id, shortenTtl);
    world.record();
    await cdn.scan();
    expect(await cdn.account.versions.against(cdn.service(), 'v1', 'refresh')).toEqual([]);
  });
});

describe('the archive', () => {
  const archived = async ({ store }) =>
    JSON.stringify(await store.archive.db.selectFrom('archive').selectAll().execute());

  test.each([
    ['plain', {}],
    ['masked as a whole', SECRET_RULES],
  ])('spares a restart every read of frozen rules that are %s, and they can still be restored', async (_, options) => {
    const { world, account, akamai, id } = await watching(options);
    // The first sight of a mask empties the archive.
    tap(world);
    account.change(id, shortenTtl);
    await world.scan();
    const reads = ruleReads(akamai);
    tap(world);
    expect((await world.scan()).paths).toEqual([TTL]);
    expect(ruleReads(akamai)).toBe(reads);

    const staged = await world.confirm(await world.prepare('restore-rules'));
    expect((await world.confirm(staged)).status).toBe('succeeded');
    expect((await world.scan()).paths).toEqual([]);
  });

  test('holds no secret, and is not used under a wider mask', async () => {
    const { world, akamai } = await watching();
    const plain = await archived(world);
    expect(plain).toContain('origin.example.com');
    for (const secret of Object.values(SITE_SECRETS)) expect(plain).not.toContain(secret);

    const reads = ruleReads(akamai);
    tap(world, SECRET_RULES);
    expect((await world.scan()).paths).toEqual([]);
    expect(ruleReads(akamai)).toBe(reads + 1);
    await tap(world, SECRET_RULES).scan();
    expect(await archived(world)).toContain('digest');
    expect(await archived(world)).not.toContain('origin.example.com');
  });

  test('is read past where its copy is not a version', async () => {
    const { world, store } = await watching();
    await store.archive.db.updateTable('archive').set({ body: '{"kind":"group"}' }).execute();
    tap(world);
    expect(await world.scan()).toMatchObject({ paths: [], statuses: ['in-sync', 'in-sync'] });
  });

  test('still lets masked rules show that their include has drifted', async () => {
    const { world, account, id } = await watching(SECRET_RULES);
    const rules = defaultRule({ behaviors: [behavior('removeVary', { enabled: true })] });
    const shared = account.createInclude({ name: 'shared', rules });
    account.change(id, { rules: (root) => void root.children[0].behaviors.push(include(shared)) });
    world.writeState(
      propertyResource(account, id),
      activationResource(account, id, 'PRODUCTION'),
      includeResource(account, shared),
      includeActivationResource(account, shared, 'PRODUCTION'),
    );
    account.change(shared, { rules: (root) => void Object.assign(root.behaviors[0].options, { enabled: false }) });
    expect((await world.scan()).rules).toEqual(['akamai/include-drifted']);
  });
});

test("an episode's author is the editor of the version that brought it, and not of a later one", async () => {
  const world = await createAkamaiWorld();
  const { account, id, clock, engine } = world;
  await world.scan();
  clock.advance(1000);
  account.as('priya').change(id, shortenTtl);
  clock.advance(1000);
  account.as('marco').change(id, { note: 'Nothing but a note' });
  await world.scan();
  await engine.history.catchUp();
  expect((await world.view()).episodes).toMatchObject([{ cause: { by: 'priya', version: 'v2' } }]);
});
