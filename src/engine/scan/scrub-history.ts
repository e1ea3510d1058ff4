import type { Mask } from '../../core/mask.ts';
import { type SecretPaths, scrubDifference, scrubEpisode, scrubReport } from '../../core/scrub.ts';
import type { Store } from '../../store/store.ts';
import { pinAnew } from '../holds/cover.ts';

/** Masks all that is stored about a service, after its mask has widened. */
export async function scrubHistory(store: Store, service: string, secrets: SecretPaths, mask: Mask): Promise<void> {
  await store.services.rewriteSnapshots(service, (report) => scrubReport(report, secrets, mask));
  const episodes = await store.episodes.since(0, service);
  await store.episodes.save(
    service,
    episodes.map((episode) => scrubEpisode(episode, secrets, mask)),
  );
  await pinAnew(store, service, mask);
  const anywhere = [...secrets.values()].flat();
  await store.repairs.rewrite(service, (repair) => {
    const { comparison } = repair.plan;
    const differences = comparison?.differences.map((difference) => scrubDifference(difference, anywhere, mask)) ?? [];
    return { ...repair, plan: { ...repair.plan, comparison: comparison && { ...comparison, differences } } };
  });
  await store.events.scrub(service, secrets, mask);
  await store.bookmarks.scrub(service, secrets, mask);
  await store.outbox.scrub(service);
  await store.archive.drop(service);
}
