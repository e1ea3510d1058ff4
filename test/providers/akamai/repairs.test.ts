// @module-tag long
import { describe, expect, test } from 'vitest';
import { propertyResource } from '../../../mocks/akamai/terraform.ts';
import { ADVANCED_UUID, behavior, rule, SITE_SECRETS } from '../../../mocks/akamai/trees.ts';
import { mayHaveChangedService, offersUndo } from '../../../src/core/repair/effect.ts';
import { NO_POLICY } from '../../../src/engine/access/policy.ts';
import { createAkamaiWorld, loseRules, shortenTtl, TTL } from './world.ts';

const TO_STAGING = [
  'POST /versions',
  'PUT /versions/3/rules dryRun=true',
  'PUT /versions/3/rules',
  'POST /activations',
];

async function after(edit, options?) {
  const world = await createAkamaiWorld(options);
  world.account.change(world.id, edit);
  await world.scan();
  return Object.assign(world, {
    active: () =>
      ['STAGING', 'PRODUCTION'].map((network) => world.account.activeVersion(world.id, network) ?? undefined),
    /** Confirms it, and then confirms production too. */
    finish: async (repair, extra?) => world.confirm(await world.confirm(repair, extra)),
    on: (method, path, times = 1) => world.akamai.faults.on({ method, path, times }),
  });
}

test('lost rules offer fast fallback while it lasts, then the last good version, then a restore', async () => {
  const world = await after(loseRules);
  expect((await world.view()).offers).toEqual(['fast-fallback', 'activate-good', 'restore-rules']);
  world.clock.advance(3_600_000);
  expect((await world.scan()).offers).toEqual(['activate-good', 'restore-rules']);
});

test.each(['fast-fallback', 'activate-good'])('%s goes straight to production', async (offer) => {
  const world = await after(loseRules);
  const { status, confirmedAt, endedAt } = await world.confirm(await world.prepare(offer));
  expect([status, world.writes(), world.active()]).toEqual(['succeeded', ['POST /activations'], [2, 1]]);
  expect(endedAt - confirmedAt < 60_000).toBe(offer === 'fast-fallback');
  expect(new Set((await world.view()).outcomes)).toEqual(new Set(['repaired']));
});

test('a fast fallback that is continued after its hour is not sent, and says what to do', async () => {
  const world = await after(loseRules);
  const mend = world.akamai.faults.on({ method: 'POST', path: /activations/ }).respond(429);
  const stopped = await world.confirm(await world.prepare('fast-fallback'));
  expect(stopped.status).toBe('interrupted');
  mend();
  world.clock.advance(3_600_000);
  const sent = world.writes().length;
  expect(await world.confirm(stopped)).toMatchObject({
    status: 'failed',
    message: expect.stringMatching(/only an hour.*activates v1/),
  });
  expect(world.writes()).toHaveLength(sent);
});

test("an activation that someone else made first is not the repair's to undo", async () => {
  const world = await after(loseRules);
  const mend = world.akamai.faults.on({ method: 'POST', path: /activations/ }).respond(429);
  const stopped = await world.confirm(await world.prepare('activate-good'));
  mend();
  world.account.activate(world.id, 1, 'PRODUCTION', { note: 'By hand' });
  world.clock.advance(3_600_000);
  const done = await world.confirm(stopped);
  expect([done.status, offersUndo(done)]).toEqual(['succeeded', false]);
});

test('going back is refused where an ignored value would go too, even one that state has recorded', async () => {
  const ignores = [{ service: 'site', path: ['rules', 'behaviors', 'origin'], reason: 'Failover.' }];
  const world = await createAkamaiWorld({ policy: { ...NO_POLICY, ignores } });
  world.account.change(world.id, {
    rules: (root) => {
      loseRules.rules(root);
      root.behaviors.find(({ name }) => name === 'origin').options.hostname = 'failover.example.com';
    },
  });
  world.record();
  await world.scan();
  expect(await world.prepare('activate-good')).toMatchObject({
    blocker: expect.stringMatching(/origin › hostname, which is ignored/),
    plan: { steps: [] },
  });
});

test('a deactivated property gets the version that it last served', async () => {
  const world = await after(shortenTtl);
  world.account.draft(world.id, loseRules);
  world.account.deactivate(world.id, 'PRODUCTION');
  const repair = await world.prepare('reactivate');
  expect(repair.plan.comparison.differences).toHaveLength(1);
  await world.confirm(repair);
  expect(world.active()[1]).toBe(2);
});

describe('Restore rules', () => {
  test('goes through staging, and to production only on a second confirmation', async () => {
    const world = await after(loseRules);
    const paused = await world.confirm(await world.prepare('restore-rules'));
    expect([paused.status, world.writes(), world.active()]).toEqual(['paused', TO_STAGING, [3, 2]]);

    const done = await world.confirm(paused);
    expect([done.status, world.active(), (await world.view()).verdicts.health]).toEqual([
      'succeeded',
      [3, 3],
      'in-sync',
    ]);
    expect(world.account.rules(world.id, 3)).toEqual(world.account.rules(world.id, 1));
    for (const secret of Object.values(SITE_SECRETS))
      expect(JSON.stringify([done, await world.engine.views.audit()])).not.toContain(secret);
  });

  test("keeps a hotfix and the live uuids, and leaves someone's draft alone", async () => {
    const world = await after({
      rules: (root) => {
        shortenTtl.rules(root);
        root.children.push(rule('Hotfix', { behaviors: [behavior('denyAccess', { enabled: true })] }));
      },
    });
    const draft = world.account.rules(world.id, world.account.draft(world.id, loseRules));
    await world.finish(await world.prepare('restore-rules'));
    expect((await world.view()).paths).toEqual(['added rules > Hotfix']);
    expect([
      JSON.stringify(world.account.rules(world.id, 4)).includes(ADVANCED_UUID),
      world.account.rules(world.id, 3),
    ]).toEqual([true, draft]);
    expect((await world.prepare('restore-all')).plan.needsTypedName).toBe(true);
  });

  test('restores just the rules that were ticked', async () => {
    const world = await after(loseRules);
    const { paths, report } = await world.view();
    const { selectable } = report.offers.at(-1);
    await world.finish(
      await world.prepare(
        'restore-rules',
        selectable.filter((subject) => subject.includes('Streaming')),
      ),
    );
    expect((await world.view()).paths).toEqual(paths.filter((path) => !path.includes('Streaming')));
  });

  test('against a state that recorded the loss is ahead of state', async () => {
    const world = await createAkamaiWorld();
    world.account.change(world.id, loseRules);
    world.record();
    await world.scan();
    await world.confirm(await world.confirm(await world.prepare('restore-rules')));
    const view = await world.scan();
    expect(view).toMatchObject({ paths: [], rules: [], outcomes: ['repaired'] });
    expect(view.report.resources[0].aheadOfState).toHaveLength(6);
  });

  test('mends drift that a refresh has absorbed', async () => {
    const world = await after(shortenTtl);
    world.record();
    expect((await world.scan()).offers).toEqual(['restore-rules']);
    await world.finish(await world.prepare('restore-rules'));
    expect(await world.scan()).toMatchObject({ outcomes: ['repaired'], verdicts: { health: 'in-sync' } });
    expect(world.account.rules(world.id, 'PRODUCTION')).toEqual(world.account.rules(world.id, 1));
  });

  test('warns before displacing what is on staging', async () => {
    const world = await after(shortenTtl);
    world.account.change(world.id, { note: 'Testing' }, ['STAGING']);
    expect((await world.prepare('restore-rules')).plan.warnings[0]).toMatch(/displaces v3/);
  });

  test('stops on errors although Akamai answers 200', async () => {
    const world = await after(shortenTtl);
    world
      .on('PUT', /dryRun=true/)
      .respond(200, { body: { errors: [{ type: 'x', title: 'Missing required behavior' }] } });
    expect(await world.confirm(await world.prepare('restore-rules'))).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('Missing required behavior'),
    });
    expect(world.writes()).toEqual(TO_STAGING.slice(0, 2));
  });

  test.each([
    ['between its read and its write', 'PUT', /dryRun=false/],
    ['just before staging freezes it', 'POST', /activations/],
  ])("never takes someone's edit to the new version to production: %s", async (_, method, path) => {
    const world = await after(shortenTtl);
    world.on(method, path).before(() => world.account.edit(world.id, 3, loseRules));
    expect((await world.confirm(await world.prepare('restore-rules'))).status).toBe('failed');
    expect(world.active()[1]).toBe(2);
  });

  test('does not overwrite a production that moved while it waited for the second confirmation', async () => {
    const world = await after(shortenTtl);
    const paused = await world.confirm(await world.prepare('restore-rules'));
    world.account.change(world.id, { note: 'Hotfix' }, ['PRODUCTION']);
    expect(await world.confirm(paused)).toMatchObject({
      status: 'lapsed',
      message: expect.stringContaining('activated v4'),
    });
  });

  test('adopts no version when the answer to creating one is lost', async () => {
    const world = await after(shortenTtl);
    world.on('POST', /versions/).respond(500, { afterEffect: true });
    expect(await world.confirm(await world.prepare('restore-rules'))).toMatchObject({
      status: 'interrupted',
      message: expect.stringContaining('v3'),
    });
    expect(world.writes()).toEqual(['POST /versions']);
  });
});

test('Restore hostnames brings back a lost one, and leaves the rules and a new one', async () => {
  const world = await after({ ...shortenTtl, hostnames: ['www.example.com', 'new.example.com'] });
  const repair = await world.prepare('restore-hostnames');
  expect(repair.plan.warnings[0]).toMatch(/another property serves shop.example.com/);
  await world.finish(repair, { typedName: 'site' });
  expect((await world.view()).paths).toEqual(['added hostnames > new.example.com', TTL]);
});

test.each([
  ['restore-rules', 'Release 4', shortenTtl],
  ['restore-rules', '', shortenTtl],
  ['restore-hostnames', 'Release 4', { hostnames: ['www.example.com'] }],
])('%s leaves the rules as Terraform recorded them, with the notes "%s"', async (offer, note, edit) => {
  const world = await after({ ...edit, note: 'INC-412' }, { property: { note } });
  const { status } = await world.finish(await world.prepare(offer), { typedName: 'site' });
  expect([status, world.active()]).toEqual(['succeeded', [3, 3]]);
  expect(JSON.stringify(propertyResource(world.account, world.id))).toContain(`"version_notes":"${note}"`);
});

describe('an activation', () => {
  test('shows each warning, and needs each acknowledged', async () => {
    const world = await after(loseRules);
    world.account.configure({ warnings: ['The origin is not verified.', 'A TTL is very long.'] });
    const asked = await world.confirm(await world.prepare('activate-good'));
    const acknowledged = asked.question.warnings.map(({ id }) => id);
    expect([asked.status, asked.question.warnings[1].text]).toEqual(['paused', 'A TTL is very long.']);
    await expect(
      world.confirm(asked, { answers: { acknowledged: acknowledged.slice(1), fields: {} } }),
    ).rejects.toThrow(/Each warning/);

    expect((await world.confirm(asked, { answers: { acknowledged, fields: {} } })).status).toBe('succeeded');
    expect(JSON.stringify(await world.engine.views.audit())).toContain('Acknowledged: A TTL is very long.');
  });

  test('asks for a compliance record where the account demands one', async () => {
    const world = await after(loseRules, { settings: { demandsComplianceRecord: true } });
    const asked = await world.confirm(await world.prepare('activate-good'));
    await expect(world.confirm(asked)).rejects.toThrow(/choices/);
    expect(
      (await world.confirm(asked, { answers: { acknowledged: [], fields: { noncomplianceReason: 'EMERGENCY' } } }))
        .status,
    ).toBe('succeeded');
  });

  test.each([500, 409, 422])('that answers %i but was recorded is followed, and not sent again', async (status) => {
    const world = await after(loseRules);
    world.on('POST', /activations/).respond(status, { afterEffect: true });
    expect((await world.confirm(await world.prepare('activate-good'))).status).toBe('succeeded');
    expect(world.writes()).toEqual(['POST /activations']);
  });

  test('shows its progress, and survives a restart', async () => {
    const world = await after(loseRules);
    let polls = 0;
    world.on('GET', /activations\/atv/, 7).after(() => ++polls === 7 && void world.engine.stop());
    const { id, status, journal } = await world.confirm(await world.prepare('activate-good'));
    expect([status, journal.at(-1).note]).toEqual(['running', expect.stringMatching(/zone \d of 3/)]);

    world.restart();
    await world.engine.recover();
    await world.engine.idle();
    expect([(await world.engine.repairs.get(id)).status, world.writes()]).toEqual(['succeeded', ['POST /activations']]);
  });

  test.each([
    [0, 'cancelled', 2],
    [40_000, 'succeeded', 1],
  ])('that is called off after %i ms ends as %s', async (elapsedMs, status, production) => {
    const world = await after(loseRules);
    const repair = await world.prepare('activate-good');
    const calls = [];
    const fetch = async (request) => {
      if (request.method === 'GET' && request.url.includes('/atv_') && calls.length === 0) {
        world.clock.advance(elapsedMs);
        calls.push(
          await world.engine.repairs.cancel(repair.id, 'ana').then(
            () => 'accepted',
            ({ message }) => message,
          ),
        );
      }
      return world.akamai.fetch(request);
    };
    world.restart({ transport: { fetch, clock: world.clock } });
    expect([(await world.confirm(repair)).status, world.active()[1], calls]).toEqual([
      status,
      production,
      [expect.stringMatching(elapsedMs ? /too late/ : /accepted/)],
    ]);
  });

  test('that fails is no success, and leaves the episode open', async () => {
    const world = await after(loseRules);
    world.account.nextActivation('fail');
    const failed = await world.confirm(await world.prepare('activate-good'));
    expect([failed.status, mayHaveChangedService(failed), offersUndo(failed)]).toEqual(['failed', false, false]);
    expect((await world.view()).rules).toEqual(['akamai/activation-failed', 'akamai/rules-lost']);
  });
});
