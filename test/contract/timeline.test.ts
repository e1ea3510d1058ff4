// The chart, the table, a moment and a comparison tell one story, and it is what the CDN really served.
// @module-tag long
import fc from 'fast-check';
import { afterEach, expect, vi } from 'vitest';
import { momentTyped } from '../../src/app/features/service/past/typed-time.ts';
import { latestRead, placeBands, rangeOf } from '../../src/app/features/service/timeline/bands.ts';
import { healthRowsIn } from '../../src/app/features/service/timeline/health-rows.ts';
import { lanesOf } from '../../src/app/features/service/timeline/lanes.ts';
import { marksOf } from '../../src/app/features/service/timeline/marks.ts';
import { toDateTimeField } from '../../src/app/lib/format.ts';
import { instantIn, scaleOf } from '../../src/app/lib/spans.ts';
import { HEALTH } from '../../src/app/lib/status.ts';
import { verdictsOf } from '../../src/core/diff/verdict.ts';
import { HOUR, SECOND } from '../../src/core/time/clock.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { Refusal } from '../../src/engine/refusal.ts';
import { described, withHistory } from '../support/history.ts';
import { onEveryCdn } from './contract.ts';
import { play, readLateRecords, scripts } from './past.ts';

const WIDTH = 900;
const share = fc.noBias(fc.nat(1000)).map((thousandths) => thousandths / 1000);

afterEach(() => vi.unstubAllEnvs());

const covering = (spans, at) => spans.find(({ from, to }) => from <= at && at < to);
const differencesOf = (changes) => changes.flatMap(({ differences }) => differences);
const isAt = (field) => (difference) => String(difference.path) === String(field.path);
const viewOf = (world, range) => world.engine.views.service(world.service, { hours: 24 * 30, ...range });

/** What the page shows of an instant, in its chart and in its table. */
function shownIn(view, isZoomed) {
  const range = rangeOf(view, isZoomed);
  const lanes = lanesOf(view, range, new Set());
  const bandsOf = (kind) => lanes.find((lane) => lane.kind === kind)?.bands ?? [];
  const rows = healthRowsIn(view, range);
  return { range, rows, health: bandsOf('health'), versions: bandsOf('version') };
}

async function expectMomentAgrees(world, { rows, health, versions }, at) {
  const { observation, report } = await world.moment(at);
  const said = { health: observation?.health ?? 'unknown', served: observation?.served };
  const row = covering(rows, at);
  // The last scan before a gap has its own instant, where the gap begins.
  if (observation?.to !== at) {
    expect({ health: row.health, served: row.served }, 'table').toEqual(said);
    expect(covering(health, at)?.label ?? HEALTH.unknown.label, 'chart').toBe(HEALTH[said.health].label);
    expect(covering(versions, at)?.label, 'chart').toBe(said.served);
  }
  if (!report) return;
  expect({ health: verdictsOf(report).health, served: report.versions.served }, 'report').toEqual(said);
  const truth = world.truthAt(at);
  if (report.serving !== 'unknown') expect(report.serving === 'yes', 'serving').toBe(truth.isServing);
  for (const { live } of differencesOf(report.resources).filter(isAt(world.setting))) expect(live).toBe(truth.setting);
}

/** Answers whether the comparison claimed to know. */
async function expectComparisonIsTrue(world, before, after) {
  const moments = [await world.moment(before), await world.moment(after)];
  const isKnown = moments.every(
    ({ observation, report }) => observation?.served || report?.resources.every(({ status }) => status !== 'unknown'),
  );
  const comparison = await world.compare(before, after).catch((error) => {
    if (isKnown || !(error instanceof Refusal)) throw error;
  });
  if (!comparison || (!isKnown && /not compared/.test(comparison.notes.join()))) return false;
  for (const field of ['setting', 'origin']) {
    const [was, became] = [before, after].map((at) => world.truthAt(at)[field]);
    const changes = differencesOf(comparison.live).filter(isAt(world[field]));
    expect(
      changes.map(({ state, live }) => [state, live]),
      `${field} from ${before} to ${after}: ${comparison.notes}`,
    ).toEqual(was === became ? [] : [[was, became]]);
  }
  return true;
}

onEveryCdn(
  'for any two moments, chart, table, moment and comparison agree with what was served',
  async (createWorld) => {
    let answered = 0;
    const property = fc.asyncProperty(
      scripts,
      fc.array(fc.tuple(share, share), { minLength: 12 }),
      async (script, pairs) => {
        const world = await play(createWorld, script);
        const view = await viewOf(world);
        const whole = shownIn(view, false);
        const edges = [
          ...whole.rows.map(({ from }) => from),
          ...world.truths.map(({ at }) => at),
          ...view.events.map(({ at }) => at),
        ];
        const instants = [...new Set(edges.flatMap((at) => [at - 1, at, at + SECOND]))]
          .filter((at) => at >= world.truths[0].at && at <= latestRead(view))
          .sort((a, b) => a - b);
        for (const at of instants) {
          await expectMomentAgrees(world, whole, at);
          if (await expectComparisonIsTrue(world, at, latestRead(view))) answered++;
        }

        for (const pair of pairs) {
          const [before, after] = pair.map((part) => instants[Math.round(part * (instants.length - 1))]);
          if (await expectComparisonIsTrue(world, before, after)) answered++;
          if (before === after) continue;
          const zoomed = shownIn(
            await viewOf(world, { from: Math.min(before, after), to: Math.max(before, after) }),
            true,
          );
          for (const { from, to, isOpen } of zoomed.rows.filter((row) => row.from < row.to))
            expect(covering(whole.rows, to - 1), `the end of the row from ${from}`).toMatchObject({ to, isOpen });
          const { instantAt } = scaleOf(zoomed.range, WIDTH);
          for (const { span, x, width } of placeBands(zoomed.health, zoomed.range, WIDTH)) {
            const clicked = Math.min(instantIn(span, instantAt(x + width / 2)), latestRead(view));
            expect(HEALTH[(await world.moment(clicked)).observation.health].label, 'click').toBe(span.label);
          }
        }

        for (const row of whole.rows.filter(({ hasMoment }) => hasMoment)) {
          const typed = momentTyped(toDateTimeField(row.from), view, view.now);
          const sharesItsSecond = whole.rows.some(
            (other) => other !== row && toDateTimeField(other.from) === toDateTimeField(row.from),
          );
          if (!sharesItsSecond) expect((await world.moment(typed)).observation.served, 'typed').toBe(row.served);
          expect(momentTyped(toDateTimeField(row.from), view, row.from)).toBe(row.from);
        }
        for (const { kind, version, seenAt } of marksOf(view).filter(({ version }) => version)) {
          const { served } = (await world.moment(seenAt)).observation ?? {};
          if (served) expect(served, `the mark of ${kind}`).toBe(version);
        }
      },
    );
    await fc.assert(property, {
      seed: 3,
      numRuns: 6,
      endOnFailure: true,
    });
    // Saying "unknown" to everything would also agree.
    expect(answered).toBeGreaterThan(100);
  },
);

onEveryCdn(
  'an edit that was undone between two scans is never passed off as no change',
  async (createWorld, cdn) => {
    const world = withHistory(await createWorld());
    const usual = world.setting.get();
    await world.watch();
    const edited = world.after(7 * SECOND, () => world.setting.set(21));
    const undone = world.after(10 * SECOND, () => world.setting.set(usual));
    await readLateRecords(world);

    const comparison = world.compare(edited + SECOND, world.clock.now());
    if (cdn === 'Front Door') await expect(comparison).rejects.toThrow('between a change and the scan');
    else expect(described((await comparison).live)).toEqual([expect.stringContaining(`21 → ${usual}`)]);
    expect(await world.healthAt(undone - SECOND)).toBe(cdn === 'Front Door' ? 'unknown' : 'drifted');
  },
  { tags: 'long' },
);

onEveryCdn('a retyped time means its row, also in the hour that comes twice', async (createWorld) => {
  const world = withHistory(await createWorld());
  const summerTimeEnds = Date.UTC(2026, 9, 25, 1);
  for (const [at, value] of [
    [summerTimeEnds - HOUR / 2 + 700, 21],
    [summerTimeEnds + HOUR / 3 + 700, 22],
  ]) {
    world.after(at - world.clock.now(), () => world.setting.set(value));
    await world.watchFor(1);
  }
  const view = await viewOf(world, { from: summerTimeEnds - HOUR });
  const rows = healthRowsIn(view, view).filter(
    ({ health, isReconstructed }) => health === 'drifted' && !isReconstructed,
  );
  expect(rows.map(({ from }) => from > summerTimeEnds)).toEqual([true, false]);
  for (const zone of ['Europe/Berlin', 'UTC', 'Asia/Kolkata']) {
    vi.stubEnv('TZ', zone);
    for (const { from } of rows) expect(momentTyped(toDateTimeField(from), view, 0), zone).toBe(from);
  }
});

onEveryCdn('a refresh is told from an apply, also when the reads take time', async (createWorld) => {
  const world = withHistory(await createWorld({ policy: { ...NO_POLICY, settleTimeMs: 0 } }));
  world.simulator.faults.on({}).delay(37);
  await world.watch();
  world.after(SECOND, () => world.setting.set(21));
  await world.watchFor(3);
  world.writeState(world.resources());
  expect((await world.watch()).events.at(-1).kind).toBe('refresh');
});
