import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { seededRandom } from '../../mocks/large/flakiness.ts';
import { FeedQuery } from '../../src/api/feed.ts';
import type { Difference } from '../../src/core/diff/difference.ts';
import { serviceKey } from '../../src/core/diff/keys.ts';
import { unknownService } from '../../src/core/diff/new-report.ts';
import type { ServiceEvent } from '../../src/core/episode/event.ts';
import { DAY, HOUR, MINUTE } from '../../src/core/time/clock.ts';
import { Feed } from '../../src/engine/feed/feed.ts';
import { firstCursor } from '../../src/engine/history/sync-jobs.ts';
import { libsqlDialect } from '../../src/store/drivers/libsql.ts';
import { Store } from '../../src/store/store.ts';
import { atMost, type Figure, inTurn, median, msFor, noted } from '../rig/figures.ts';
import { spell } from '../rig/past.ts';

const SERVICES = 10_000;
const YEAR = 365 * DAY;
const NOW = Date.parse('2026-03-02T09:00:00Z');
/** When one person made the same edit to a tenth of the fleet. */
const ROLLOUT_AT = NOW - 100 * DAY;

const SEARCHES: Record<string, object> = {
  'The first page of a year': {},
  'One hour, 300 days ago': { from: NOW - 300 * DAY, to: NOW - 300 * DAY + HOUR },
  'One author of 50': { author: 'person 7.' },
  'An author who has done nothing': { author: 'nobody' },
  'A label of 10 services': { label: 'rare' },
  'One entry of 1,000 services': { from: ROLLOUT_AT, to: ROLLOUT_AT + HOUR },
};

/** The same searches, on a store with a week of history and on one with a year. */
export async function feed(): Promise<Figure[]> {
  const [week = 0] = await timesWith(7 * DAY, [{}]);
  const year = await timesWith(YEAR, Object.values(SEARCHES));
  return [
    noted('10,000 services, 10,000 events a week: the first page of a week', week, 'ms'),
    ...Object.keys(SEARCHES).map((what, index) => atMost(1000, what, year[index] ?? 0, 'ms')),
  ];
}

async function timesWith(historyMs: number, searches: object[]): Promise<number[]> {
  const folder = await mkdtemp(join(tmpdir(), 'driftline-feed-'));
  const store = await Store.open(libsqlDialect(join(folder, 'store.db')));
  try {
    await store.transaction((within) => invent(within, historyMs));
    const clock = { now: () => NOW, sleep: async () => undefined };
    const feed = new Feed({
      store,
      clock,
      connections: [],
      leaderStatus: { stateSet: undefined },
      retentionMs: 400 * DAY,
    });
    const times: number[] = [];
    for (const search of searches) {
      const query = FeedQuery.parse({ from: NOW - historyMs, ...search });
      times.push(median(await inTurn(5, () => msFor(() => feed.page(query)))));
    }
    return times;
  } finally {
    await store.close();
    await rm(folder, { recursive: true });
  }
}

/** Each service has an activation a week, and every tenth of those is drift for a while. */
async function invent(store: Store, historyMs: number): Promise<void> {
  const random = seededRandom(20);
  const start = NOW - historyMs;
  for (let index = 0; index < SERVICES; index++) {
    const [id, labels] = [`site-${index}`, [index % 1000 === 0 ? 'rare' : 'prod']];
    const report = {
      ...unknownService({ provider: 'fastly', id, name: id, kind: 'Service', hostnames: [] }, [], ''),
      labels,
    };
    const [key, resource] = [serviceKey(report), { key: `service:${id}`, address: id }];
    const snapshot = await store.services.saveSnapshot(report);
    await store.observations.add(id, key, snapshot, { from: start, to: NOW, health: 'in-sync' });
    await store.services.save({
      report,
      snapshot,
      observation: id,
      secretPaths: new Map(),
      checkedAt: NOW,
      lastGoodAt: NOW,
    });
    await store.cursors.save(key, { ...firstCursor({ checkedAt: start }), isBackfilled: true });

    const activation = (at: number, by: string, live: number): ServiceEvent => {
      const difference: Difference = { path: ['default_ttl'], kind: 'changed', state: 3600, live, severity: 'medium' };
      const changes = [{ resource: resource.key, address: id, differences: [difference] }];
      return { id: `${at}`, at, kind: 'activation', summary: 'Activated v2', version: 'v2', by, changes };
    };
    const events = Array.from({ length: Math.round(historyMs / (7 * DAY)) }, () =>
      activation(
        Math.round(start + random() * historyMs),
        `person ${Math.floor(random() * 50)}.`,
        Math.floor(random() * 1e6),
      ),
    );
    if (index % 10 === 0 && start < ROLLOUT_AT) events.push(activation(ROLLOUT_AT + index * 100, 'Dana', 60));
    await store.events.save(key, events);
    const drift = events.filter(() => random() < 0.1);
    await store.episodes.save(
      key,
      drift.map(({ at, by, version }) => ({ ...spell(resource, at + MINUTE, at + HOUR), cause: { at, by, version } })),
    );
  }
}
