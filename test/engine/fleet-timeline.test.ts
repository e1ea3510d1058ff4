// The fleet's timeline is drawn from outlines that outlive a request. It must equal a count of the stored rows.
// @module-tag long
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createServices, siteName } from '../../mocks/large/accounts.ts';
import { DAY, HOUR } from '../../src/core/time/clock.ts';
import { createWorld } from '../support/world.ts';

const SERVICES = 3;
const keyOf = (index) => `fastly:${siteName(index)}`;

async function countRows({ store }, { from, to }, visible) {
  const isVisible = ({ service }) => visible?.has(service) ?? true;
  const observations = (await store.observations.since(0)).filter(isVisible);
  const episodes = (await store.episodes.since(0)).filter(isVisible);
  const edge = (index) => Math.round(from + index * ((to - from) / 96));
  const servicesIn = (some) => new Set(some.map(({ service }) => service)).size;
  return Array.from({ length: 96 }, (_, index) => {
    const slice = { from: edge(index), to: edge(index + 1) };
    const seen = observations.filter((one) => one.from <= slice.to && one.to >= slice.from);
    const open = episodes.filter(({ openedAt, endedAt = Infinity }) => openedAt <= slice.to && endedAt > slice.from);
    const read = servicesIn(seen.filter(({ health }) => health !== 'unknown'));
    const counts = ['critical', 'high', 'medium', 'low'].map((name) => [
      name,
      open.filter(({ severity }) => severity === name).length,
    ]);
    const isReconstructed = (seen.length > 0 && seen.every((one) => one.isReconstructed)) || undefined;
    return { ...slice, ...Object.fromEntries(counts), read, unknown: servicesIn(seen) - read, isReconstructed };
  });
}

const STEPS = {
  async quietScan(world) {
    world.clock.advance(20_000);
    await world.engine.scanner.refresh();
  },
  async pause(world) {
    world.clock.advance(DAY / 2);
    await world.engine.scanner.refresh();
  },
  async outage(world, { service }) {
    const id = siteName(service);
    if (world.account.activeVersion(id)) world.account.deactivate(id);
    else world.account.activate(id, 1);
    await STEPS.quietScan(world);
  },
  async retire(world) {
    world.writeState(world.all.slice(1));
    await STEPS.quietScan(world);
  },
  backfill: ({ store }, { service, range, health, isReconstructed }) =>
    store.observations.add(crypto.randomUUID(), keyOf(service), 'none', { ...range, health, isReconstructed }),
  backfillEpisode: ({ store }, { service, range, severity }) =>
    store.episodes.save(keyOf(service), [
      {
        ...{ id: crypto.randomUUID(), subject: 'ttl', resource: 'main', address: 'main', severity },
        problem: { type: 'difference', path: ['default_ttl'], kind: 'changed', state: 1, live: 2, severity },
        ...{ openedAt: range.from, lastSeenAt: range.to, endedAt: range.to, outcome: 'reverted' },
      },
    ]),
  rebuild: ({ store }, { service, range }) => store.observations.removeReconstructed(keyOf(service), range),
  prune: ({ store }, { range }) => store.retention.dropBefore(range.to),
};

const step = fc.record({
  name: fc.constantFrom(...Object.keys(STEPS), 'backfill', 'backfillEpisode', 'drawAhead'),
  service: fc.nat(SERVICES - 1),
  // Whole hours fall on the edges of slices.
  hoursAgo: fc.tuple(fc.nat(120), fc.nat(120)),
  health: fc.constantFrom('in-sync', 'unknown'),
  severity: fc.constantFrom('critical', 'high', 'medium', 'low', 'info'),
  isReconstructed: fc.boolean(),
  hours: fc.constantFrom(0.01, 24, 96, 96, 96, 24 * 90),
  endsHoursAgo: fc.constantFrom(0, 0, 0, 7),
  visible: fc.subarray([0, 1, 2]),
});

test('the timeline equals a count of the stored rows, for every reader and whatever happened since it was last drawn', () =>
  fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 30 }), async (steps) => {
      const world = await createWorld();
      world.all = createServices(world.account, SERVICES);
      world.writeState(world.all);
      await world.engine.scanner.refresh();
      // Another process writes, and this one only reads.
      const { views } = world.engine;
      world.restart();

      for (const { name, hoursAgo, hours, endsHoursAgo, visible, ...rest } of steps) {
        const [from, to] = hoursAgo.map((ago) => world.clock.now() - ago * HOUR).sort((a, b) => a - b);
        await (name === 'drawAhead' ? views.drawAhead() : STEPS[name](world, { ...rest, range: { from, to } }));
        await world.engine.idle();
        for (const services of [undefined, new Set(visible.map(keyOf))]) {
          const query = { hours, to: world.clock.now() - endsHoursAgo * HOUR };
          const drawn = await views.timeline(query, services);
          expect(drawn.slices, name).toEqual(await countRows(world, drawn, services));

          const all = await views.timelineEpisodes({ ...query, limit: 1000 }, services);
          const idsOf = (episodes) => episodes.map(({ id }) => id).sort();
          expect(idsOf(all.episodes)).toEqual(idsOf(await views.episodes(drawn, services)));
          const first = await views.timelineEpisodes({ ...query, limit: 2 }, services);
          expect(first).toEqual({ found: all.episodes.length, episodes: all.episodes.slice(0, 2) });
        }
      }
    }),
    { seed: 20, numRuns: 6, endOnFailure: true },
  ));
