import type { Mask } from '../../core/secrets/mask.ts';
import type { Store } from '../../store/store.ts';
import type { Masking, Scrubber } from './scrubber.ts';
import { joinMaskedSets } from './whole-sets.ts';

/** Scrubs the rows that belong to one service, and answers with how many changed. */
export async function scrubServiceRows(
  store: Store,
  service: string,
  { scrubber, ...rule }: { scrubber: Scrubber; masking: Masking; mask: Mask },
): Promise<number> {
  const { resources = [] } = (await store.cursors.state(service)) ?? {};
  await joinMaskedSets(store, service, resources, rule);
  scrubber.turnTo(resources);
  const scrub = (row: string): string => scrubber.row(row);
  let changed = 0;
  for (const table of ['snapshots', 'episodes', 'repairs', 'events'] as const)
    changed += await store.scrubbing.rewrite({ table, where: ['service', service] }, scrub);
  return changed + (await store.scrubbing.rewrite({ table: 'bookmarks', where: ['key', `state ${service}`] }, scrub));
}
