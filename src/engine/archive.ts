import type { Clock } from '../core/clock.ts';
import { contentHash } from '../core/json.ts';
import type { Mask } from '../core/mask.ts';
import { serviceKey } from '../core/report.ts';
import type { Archive } from '../providers/provider.ts';
import type { Store } from '../store/store.ts';

/** Digests made with another key would all look changed, so what was kept under one is not found. */
export function archiveIn({ archive }: Store, clock: Clock, mask: Mask): Archive {
  const keyCheck = contentHash(mask('key check'));
  return {
    get: (service, key) => archive.get(serviceKey(service), `${keyCheck} ${key}`),
    put: (service, key, value) => archive.put(serviceKey(service), `${keyCheck} ${key}`, value, clock.now()),
  };
}
