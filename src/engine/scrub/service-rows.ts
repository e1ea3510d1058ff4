import type { Store } from '../../store/store.ts';
import type { Scrubber } from './scrubber.ts';
import { joinMaskedSets } from './whole-sets.ts';

/** Scrubs the rows that belong to one service, and answers with how many changed. */
export async function scrubServiceRows(store: Store, service: string, scrubber: Scrubber): Promise<number> {
  const { resources = [] } = (await store.cursors.state(service)) ?? {};
  await joinMaskedSets(store, service, resources, scrubber);
  scrubber.turnTo(resources);
  const scrub = (row: string): string => scrubber.row(row);
  let changed = 0;
  for (const table of ['snapshots', 'episodes', 'repairs', 'events'] as const)
    changed += await store.scrubbing.rewrite({ table, where: ['service', service] }, scrub);
  return changed + (await store.scrubbing.rewrite({ table: 'bookmarks', where: ['key', `state ${service}`] }, scrub));
}
