import { serviceKey } from '../../core/diff/keys.ts';
import { keyCheckOf, type Mask, unionOfPaths } from '../../core/secrets/mask.ts';
import type { Clock } from '../../core/time/clock.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Archive } from '../../providers/provider.ts';
import type { Store } from '../../store/store.ts';

/** Digests made with another key would all look changed, so what was kept under one is not found. */
export function archiveIn({ archive }: Store, clock: Clock, mask: Mask): Archive {
  const keyCheck = keyCheckOf(mask);
  return {
    get: (service, key) => archive.get(serviceKey(service), `${keyCheck} ${key}`),
    put: (service, key, value) => archive.put(serviceKey(service), `${keyCheck} ${key}`, value, clock.now()),
  };
}

/** For after a read that was masked as `resources` say. If the mask widened meanwhile, it archived what is now secret. */
export async function dropArchiveIfExposed(
  store: Store,
  service: string,
  resources: readonly Resource[],
): Promise<void> {
  const secrets = (await store.services.get(service))?.secretPaths;
  const isOutdated = ({ key, secretPaths, fault }: Resource): boolean =>
    !fault && unionOfPaths(secretPaths, secrets?.get(key) ?? []).length > unionOfPaths(secretPaths, []).length;
  if (resources.some(isOutdated)) await store.archive.drop(service);
}
