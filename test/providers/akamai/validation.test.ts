// Akamai validates for minutes: a property before it answers, and an include afterwards.
// @module-tag long
import { describe, expect, test, vi } from 'vitest';
import { includeActivationResource, includeResource } from '../../../mocks/akamai/terraform.ts';
import { caching, defaultRule } from '../../../mocks/akamai/trees.ts';
import { MINUTE } from '../../../src/core/time/clock.ts';
import { runToEnd } from '../../support/repairs.ts';
import { createAkamaiWorld, shortenTtl } from './world.ts';

const posts = (world) => world.writes().filter((call) => /^POST .*activations/.test(call)).length;

describe('a property', () => {
  test('has over five minutes for each write, and its tree is validated once before the activation', async () => {
    const world = await createAkamaiWorld({ settings: { activationMs: 5000 } });
    const timers = vi.spyOn(globalThis, 'setTimeout');
    const allowed = [];
    const fetch = (request) => {
      if (request.method !== 'GET') allowed.push(timers.mock.lastCall[1]);
      return world.akamai.fetch(request);
    };
    world.restart({ transport: { fetch, clock: world.clock } });
    world.account.change(world.id, { ...shortenTtl, hostnames: ['www.example.com'] });
    await world.scan();
    expect((await runToEnd(world, await world.prepare('restore-all'))).status).toBe('succeeded');
    expect(allowed).toHaveLength(6);
    expect(Math.min(...allowed)).toBeGreaterThan(5 * MINUTE);
    expect(world.akamai.requests.writes().filter(({ path }) => path.includes('validateRules=true'))).toHaveLength(1);
  });

  test('whose activation is listed minutes after its answer was lost is not activated again', async () => {
    const world = await createAkamaiWorld();
    const { account, akamai, clock, id } = world;
    account.change(id, shortenTtl);
    await world.scan();
    const prepared = await world.prepare('activate-good');
    const validatedAt = clock.now() + 4 * MINUTE;
    akamai.faults.on({ method: 'POST', path: /activations/ }).disconnect();
    const stop = akamai.faults.on({ method: 'GET', path: /activations/ }).before(() => {
      if (clock.now() < validatedAt) return;
      stop();
      account.activate(id, 1, 'PRODUCTION');
    });
    expect([(await runToEnd(world, prepared)).status, posts(world)]).toEqual(['succeeded', 1]);
  });
});

describe.each(['uuid', 'atv'])('an include whose activations are listed by %s', (includeActivationIds) => {
  async function drifted(settings = {}) {
    const world = await createAkamaiWorld({
      settings: { includeActivationIds, includeValidationMs: MINUTE, ...settings },
    });
    const { account } = world;
    const tree = (ttl) => defaultRule({ behaviors: [caching(ttl)] });
    const include = account.createInclude({ name: 'shared', rules: tree('1d') });
    world.record(includeResource(account, include), includeActivationResource(account, include, 'PRODUCTION'));
    world.service.id = include;
    account.change(include, { rules: tree('1s') });
    const { offers } = await world.scan();
    return Object.assign(world, { include, offers, prepared: await world.prepare('activate-good') });
  }

  test('is followed through its validation, past reads that fail, and has no fast fallback', async () => {
    const world = await drifted();
    world.akamai.faults.on({ method: 'GET', path: /activations\/./, times: 2 }).respond(403);
    expect([(await runToEnd(world, world.prepared)).status, posts(world)]).toEqual(['succeeded', 1]);
    expect(world.account.activeVersion(world.include)).toBe(1);
    expect(world.offers).not.toContain('fast-fallback');
  });

  test.each([
    [{ demandsComplianceRecord: true }, /compliance record/],
    [{ warnings: ['Check the origin.'] }, /1 warning/],
  ])('asks what its validation misses: %j', async (settings, question) => {
    const world = await drifted(settings);
    const paused = await world.confirm(world.prepared);
    expect(paused).toMatchObject({ status: 'paused', message: expect.stringMatching(question) });
    expect([(await runToEnd(world, paused)).status, posts(world)]).toEqual(['succeeded', 2]);
  });

  test('fails as soon as its validation does, with the cause', async () => {
    const world = await drifted({ activationsPerDay: 0 });
    const startedAt = world.clock.now();
    const { status, message } = await runToEnd(world, world.prepared);
    expect([status, message]).toEqual(['failed', expect.stringMatching(/Akamai refused it \(Rate limit/)]);
    expect(world.clock.now() - startedAt).toBeLessThan(2 * MINUTE);
  });

  test('is neither failed nor sent again while its validation goes on', async () => {
    const world = await drifted({ includeValidationMs: 120 * MINUTE });
    const { status, journal } = await runToEnd(world, world.prepared);
    expect([status, journal[0].status, posts(world)]).toEqual(['interrupted', 'unclear', 1]);
  });
});
