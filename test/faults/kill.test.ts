import { expect, test } from 'vitest';
import { sampleOf } from '../support/sample.ts';
import { KILLED } from './cdns/index.ts';
import { killRunsOf, playKills } from './harness/kills.ts';
import { learn } from './harness/runs.ts';

// A restarted process spends most of its time waiting for reads to catch up, so the runs go side by side.
test('a repair that is killed at any step can be finished or rolled back', {
  tags: 'scaled',
  timeout: 600_000,
}, async () => {
  const plays = KILLED.map(async (scenario) => {
    const lesson = await learn(scenario);
    const runs = killRunsOf(lesson).map(async (run) => {
      const kills = sampleOf(run.kills, scenario.name + run.ending);
      if (kills.length === 0) return [];
      const breaches = await playKills(scenario, lesson, { ...run, kills }).catch((error) => [
        `threw ${error.message}`,
      ]);
      return breaches.map((breach) => `${scenario.cdn.name}, ${run.ending}: ${breach}`);
    });
    return Promise.all(runs);
  });
  expect((await Promise.all(plays)).flat(2)).toEqual([]);
});
