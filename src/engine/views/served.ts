import type { ServedQuery, ServedView } from '../../api/served.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { servedResources } from '../../core/served/resources.ts';
import { contentHash } from '../../core/value/json.ts';
import type { StoredService } from '../../store/services.ts';
import type { Store } from '../../store/store.ts';

/** A page asks again after every scan, so a large configuration is read and sent only when it has changed. */
export async function servedView(
  store: Store,
  { report, snapshot, checkedAt }: StoredService,
  { known, isStale }: ServedQuery & { isStale: boolean },
): Promise<ServedView> {
  const key = serviceKey(report);
  const edition = contentHash([snapshot, await store.served.hash(key)]);
  return {
    edition,
    serving: isStale ? 'unknown' : report.serving,
    version: report.versions.served,
    checkedAt,
    isStale,
    unread: report.unread ?? [],
    resources: edition === known ? undefined : servedResources(report, await store.served.get(key)),
  };
}
