import { seededRandom } from '../../mocks/large/flakiness.ts';
import { SECOND } from '../../src/core/clock.ts';
import { atMost, type Figure, noted } from '../rig/figures.ts';
import { Referee } from '../rig/referee.ts';
import { withEngine, withSite } from '../rig/site.ts';
import { skippingTransport } from '../rig/skipping.ts';

const SCANS = 5000;
const EDITING_SHARE = 0.2;
/** By then every cache has filled. */
const WARM_AFTER = 2500;

export function soak(): Promise<Figure[]> {
  return withSite(async (site) => {
    const [transport, referee, random] = [skippingTransport(), new Referee(), seededRandom(4)];
    await site.ask('hireVandal', site.cwd);
    await site.ask('configure', { failingShare: 0.1 });
    return withEngine(site, transport, async ({ engine, store, scan }) => {
      const heap = { warm: 0, last: 0 };
      let calls = 0;
      engine.history.start();
      for (let round = 1; round <= SCANS || referee.unseen().length > 0; round++) {
        await transport.clock.sleep(15 * SECOND);
        await site.ask('configure', { skewMs: transport.skewMs() });
        // The first scans only read, so that each edit is one that Driftline was there for.
        if (round > 10 && round <= SCANS && random() < EDITING_SHARE)
          referee.note(await site.ask('editAtRandom', referee.unseen()));
        await scan();
        referee.judge((await store.services.all()).map(({ report }) => report));
        calls += (await site.ask('takeCalls')).length;
        if (round === WARM_AFTER) heap.warm = heapInUse();
      }
      heap.last = heapInUse();
      const { edits, failedReads, missed, invented, spells } = referee.score;
      return [
        noted('5,000 scans of three CDNs: calls, a tenth of them failing', calls, 'calls'),
        noted('Reads of a service that ended as unknown', failedReads),
        noted('Edits', edits),
        atMost(0, 'Missed', missed),
        atMost(0, 'Invented', invented),
        noted('Spells of drift', spells),
        atMost(0, 'Episodes more or fewer than that', Math.abs((await store.episodes.since(0)).length - spells)),
        noted('Heap after 2,500 scans', heap.warm, 'MB'),
        atMost(5, 'Its growth in the next 2,500', 100 * (heap.last / heap.warm - 1), '%'),
      ];
    });
  });
}

function heapInUse(): number {
  if (!globalThis.gc) throw new Error('Run it with --expose-gc.');
  globalThis.gc();
  return process.memoryUsage().heapUsed / 1e6;
}
