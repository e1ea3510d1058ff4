// The benchmark's soak in short, and proof that each of its counts can rise.
// @module-tag long
import { expect, test, vi } from 'vitest';
import { withInstallation } from '../../bench/rig/installation.ts';
import { SoakRun } from '../../bench/rig/soak-run.ts';
import { MINUTE } from '../../src/core/time/clock.ts';
import { LockWatch } from '../../src/engine/scan/locks.ts';
import { Recorder } from '../../src/engine/scan/recorder.ts';
import { Scanner } from '../../src/engine/scan/scanner.ts';

const SEED = 1;

function soak(minutes) {
  return withInstallation(SEED, async (site) => {
    const run = new SoakRun(site, SEED);
    await run.start();
    await run.run(minutes * MINUTE);
    expect(site.errors).toEqual([]);
    const faults = Object.fromEntries(Object.entries(run.referee.faults).map(([kind, found]) => [kind, [...found]]));
    return { faults, counts: { ...run.counts, ...run.referee.counts, ...run.disruptions.counts } };
  });
}

test('a bad half hour leaves nothing green for too long, paged for falsely, missed or invented', async () => {
  const { faults, counts } = await soak(30);

  expect(faults).toEqual({ lateGreen: [], falsePage: [], missed: [], invented: [] });
  for (const what of ['outages', 'pages', 'failedApplies', 'hung', 'emptied', 'failed', 'restarts', 'clockSteps'])
    expect(counts[what], what).toBeGreaterThan(0);
}, 120_000);

function recordingWith(change) {
  const { record } = Recorder.prototype;
  vi.spyOn(Recorder.prototype, 'record').mockImplementation(function (result) {
    const report = structuredClone(result.report);
    for (const resource of report.resources) resource.differences = change(resource.differences);
    return record.call(this, { ...result, report });
  });
}

function skipScans() {
  const [{ scanOnTimer }, turns] = [Scanner.prototype, new Map()];
  vi.spyOn(Scanner.prototype, 'scanOnTimer').mockImplementation(async function (connection) {
    turns.set(connection, (turns.get(connection) ?? 0) + 1);
    if (turns.get(connection) % 3 === 1) await scanOnTimer.call(this, connection);
  });
}

test.each([
  ['lateGreen', 'two scans in three are left out', skipScans],
  ['falsePage', 'locks are not heeded', () => vi.spyOn(LockWatch.prototype, 'between').mockReturnValue('free')],
  ['missed', 'differences are dropped', () => recordingWith(() => [])],
  ['invented', 'values are garbled', () => recordingWith((all) => all.map((one) => ({ ...one, live: 'garbled' })))],
])(
  'it counts %s when %s',
  async (kind, _, makeMistake) => {
    makeMistake();
    expect((await soak(15)).faults[kind]).not.toEqual([]);
  },
  120_000,
);
