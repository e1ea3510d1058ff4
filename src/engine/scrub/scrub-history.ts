import type { Mask } from '../../core/secrets/mask.ts';
import { below, maskValue } from '../../core/secrets/mask.ts';
import { type SecretPaths, scrubEpisode, scrubRepair, scrubReport } from '../../core/secrets/scrub.ts';
import type { Cells } from '../../store/scrubbing.ts';
import type { Store } from '../../store/store.ts';
import { pinAnew } from '../holds/cover.ts';
import { type Masking, Scrubber } from './scrubber.ts';
import { scrubServiceRows } from './service-rows.ts';
import { keepingStateHashes } from './state-hashes.ts';

/** Masks all that is stored about a service, after its mask has widened. */
export function scrubHistory(store: Store, service: string, secrets: SecretPaths, mask: Mask): Promise<void> {
  return keepingStateHashes(store, service, () => scrubRecords(store, service, secrets, mask));
}

async function scrubRecords(store: Store, service: string, secrets: SecretPaths, mask: Mask): Promise<void> {
  await scrubMembers(store, service, secrets, mask);
  await store.services.rewriteSnapshots(service, (report) => scrubReport(report, secrets, mask));
  const episodes = (await store.episodes.since(0, service)).map((episode) => scrubEpisode(episode, secrets, mask));
  await store.episodes.save(service, episodes);
  await pinAnew(store, service, mask);
  await store.repairs.rewrite(service, (repair) => scrubRepair(repair, secrets, mask));
  await store.events.scrub(service, secrets, mask);
  await store.cursors.scrub(service, secrets, mask);
  await store.outbox.scrub(service);
  await store.reviews.scrub(({ key }) => secrets.get(key), mask);
  await store.archive.drop(service);
  await store.served.drop(service);
}

/** The members of a set that has become secret are in paths, and so in subjects, holds and the audit log. */
async function scrubMembers(store: Store, service: string, secrets: SecretPaths, mask: Mask): Promise<void> {
  const masking: Masking = {
    isOfMembers: true,
    value: ({ key }, { path, value }, mask) =>
      maskValue(value, path.reduce(below, [...(secrets.get(key) ?? [])]), mask),
  };
  const scrubber = new Scrubber(masking, mask);
  if ((await scrubServiceRows(store, service, scrubber)) === 0) return;
  const elsewhere: Cells[] = [
    { table: 'holds' },
    { table: 'requests' },
    { table: 'outbox' },
    { table: 'audit', where: ['service', service] },
  ];
  for (const cells of elsewhere) await store.scrubbing.rewrite(cells, (row) => scrubber.row(row));
}
