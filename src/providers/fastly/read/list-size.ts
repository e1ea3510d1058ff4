// The list of services has every version of each, at about 270 bytes a version, so an old account's is tens of megabytes.

import { SECOND } from '../../../core/time/clock.ts';
import type { ReadCache } from '../../kit/read/cache.ts';
import { SERVICES_PER_PAGE } from '../api/client.ts';
import type { Service } from '../api/schemas.ts';

/** About 4 MB. */
const VERSIONS_PER_PAGE = 15_000;
/** About half a megabyte, which is what watching an account may download in a second. */
const VERSIONS_PER_SECOND = 2000;
const PAGE_SIZES = { least: 20, most: 1000 };

interface ListSize {
  pageSize: number;
  leastIntervalMs: number;
}

const KEY = 'size of the list';

/** The size of a page, and the time between scans, that fit how heavy the list was last time. */
export function listSize(cache: ReadCache): ListSize {
  return cache.slot<ListSize>(KEY).get() ?? { pageSize: SERVICES_PER_PAGE, leastIntervalMs: 0 };
}

/** A list that failed may have been too heavy to arrive in time. */
export function noteListSize(cache: ReadCache, services: readonly Service[], hasFailed: boolean): void {
  const last = listSize(cache);
  const versions = services.reduce((sum, service) => sum + service.versions.length, 0);
  const fitting = hasFailed ? last.pageSize / 2 : (VERSIONS_PER_PAGE * services.length) / versions || PAGE_SIZES.most;
  cache.slot<ListSize>(KEY).set({
    pageSize: Math.floor(Math.min(Math.max(fitting, PAGE_SIZES.least), PAGE_SIZES.most)),
    leastIntervalMs: hasFailed ? last.leastIntervalMs : Math.floor(versions / VERSIONS_PER_SECOND) * SECOND,
  });
}
