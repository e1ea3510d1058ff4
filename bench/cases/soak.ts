import { HOUR } from '../../src/core/time/clock.ts';
import { atMost, type Figure, noted } from '../rig/figures.ts';
import { withInstallation } from '../rig/installation.ts';
import { SoakRun } from '../rig/soak-run.ts';

const SEED = Number(process.env.SOAK_SEED ?? 1);
const HOURS = Number(process.env.SOAK_HOURS ?? 6);

/** The second half has no restart, since one would hide a leak. */
export function soak(): Promise<Figure[]> {
  return withInstallation(SEED, async (site) => {
    const [run, startedAt] = [new SoakRun(site, SEED), site.time.now()];
    await run.start();
    await run.run((HOURS / 2) * HOUR);
    await run.run((HOURS / 4) * HOUR, { hasRestarts: false });
    const warmHeap = heapInUse();
    await run.run((HOURS / 4) * HOUR, { hasRestarts: false });
    const lastHeap = heapInUse();

    const { faults, counts } = run.referee;
    const calls = run.disruptions.counts;
    for (const [kind, found] of Object.entries(faults)) for (const one of found) console.error(`  ${kind}: ${one}`);
    for (const error of site.errors) console.error(error);
    return [
      noted('Simulated time', (site.time.now() - startedAt) / HOUR - 1, 'h'),
      noted('Calls to three CDNs', calls.calls, 'calls'),
      noted('Of those, failed', calls.failed, 'calls'),
      noted('Hung', calls.hung, 'calls'),
      noted('Answered 200 with their lists emptied', calls.emptied, 'calls'),
      noted('Restarts', run.counts.restarts),
      noted('Clock steps', run.counts.clockSteps),
      noted('Services destroyed by an apply', run.counts.destroyed),
      noted('First creates that failed', run.counts.failedCreates),
      noted('Edits', counts.edits),
      noted('Of those, failed applies', counts.failedApplies),
      noted('Outages', counts.outages),
      noted('Outages judged by the staleness limit, as the serving call hung', counts.blindOutages),
      noted('Pages', counts.pages),
      atMost(0, 'Green later than one interval and 2 s after an outage', faults.lateGreen.size),
      atMost(0, 'False pages', faults.falsePage.size),
      atMost(0, 'Missed edits', faults.missed.size),
      atMost(0, 'Invented edits', faults.invented.size),
      atMost(0, 'Errors logged', site.errors.length),
      noted('Heap after three quarters, with the simulators', warmHeap, 'MB'),
      atMost(5, 'Its growth in the last quarter', 100 * (lastHeap / warmHeap - 1), '%'),
    ];
  });
}

function heapInUse(): number {
  if (!globalThis.gc) throw new Error('Run it with --expose-gc.');
  globalThis.gc();
  return process.memoryUsage().heapUsed / 1e6;
}
