import { below, type Mask, maskValue } from '../../core/secrets/mask.ts';
import type { SecretPaths } from '../../core/secrets/scrub.ts';
import type { Store } from '../../store/store.ts';
import { type Masking, Scrubber } from './scrubber.ts';
import { scrubServiceRows } from './service-rows.ts';

/** The members of a set that has become secret are in paths, and so in subjects, holds and the audit log. */
export async function scrubMembers(store: Store, service: string, secrets: SecretPaths, mask: Mask): Promise<void> {
  const masking: Masking = {
    isOfMembers: true,
    value: ({ key }, { path, value }, mask) =>
      maskValue(value, path.reduce(below, [...(secrets.get(key) ?? [])]), mask),
  };
  const scrubber = new Scrubber(masking, mask);
  if ((await scrubServiceRows(store, service, { scrubber, masking, mask })) === 0) return;
  for (const cells of [
    { table: 'holds' },
    { table: 'outbox' },
    { table: 'audit', where: ['service', service] },
  ] as const)
    await store.scrubbing.rewrite(cells, (row) => scrubber.row(row));
}
