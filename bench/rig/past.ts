import { seededRandom } from '../../mocks/large/flakiness.ts';
import type { Difference } from '../../src/core/diff/difference.ts';
import { serviceKey, subjectOf } from '../../src/core/diff/keys.ts';
import type { Episode } from '../../src/core/episode/episode.ts';
import { DAY, HOUR } from '../../src/core/time/clock.ts';
import type { Store } from '../../src/store/store.ts';

const SPELLS = 9;
const PERIOD_MS = 10 * DAY;

/** Gives each service a difference that came and went in each of the nine periods before its first scan. */
export function invent90Days(store: Store): Promise<void> {
  const random = seededRandom(3);
  return store.transaction(async ({ services, observations, episodes }) => {
    for (const { report, snapshot, checkedAt } of await services.all()) {
      const key = serviceKey(report);
      const spells = Array.from({ length: SPELLS }, (_, index) => {
        const openedAt = Math.round(checkedAt - (SPELLS - index) * PERIOD_MS + random() * (PERIOD_MS - 5 * HOUR));
        return spell(
          report.resources[0] ?? { key, address: key },
          openedAt,
          Math.round(openedAt + random() * 4 * HOUR),
        );
      });
      await episodes.save(key, spells);
      const edges = [
        checkedAt - SPELLS * PERIOD_MS,
        ...spells.flatMap(({ openedAt, lastSeenAt }) => [openedAt, lastSeenAt]),
      ];
      for (const [index, from] of edges.entries()) {
        const observation = { from, to: edges[index + 1] ?? checkedAt, served: 'v1' };
        await observations.add(crypto.randomUUID(), key, snapshot, {
          ...observation,
          health: index % 2 ? 'drifted' : 'in-sync',
        });
      }
    }
  });
}

export function spell({ key, address }: { key: string; address: string }, openedAt: number, endedAt: number): Episode {
  const difference = {
    path: ['default_ttl'],
    kind: 'changed',
    state: 3600,
    live: 60,
    severity: 'medium',
  } satisfies Difference;
  return {
    ...{ id: crypto.randomUUID(), subject: subjectOf(key, difference), resource: key, address },
    ...{ problem: { ...difference, type: 'difference' }, severity: difference.severity },
    ...{ openedAt, lastSeenAt: endedAt, endedAt, outcome: 'reverted' },
  };
}
