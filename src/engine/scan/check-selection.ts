// What the filters of `driftline check` choose. A service is checked with the shared resources that belong to it.
import { Belonging } from '../../core/belonging/belonging.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import type { Target } from '../targets/targets.ts';
import { compare } from './compare.ts';

export type Includes = (service: Pick<ServiceReport, 'provider' | 'id' | 'name'>) => boolean;

export interface Selection {
  /** Those to read. */
  chosen: Set<Target>;
  /** What state alone says of the others. */
  unread: ServiceReport[];
  /** Whether a resource counts. Of what comes along with a service, only the service's part does. */
  counts(service: Pick<ServiceReport, 'provider' | 'id'>, resource: { key: string }): boolean;
}

export function selectionOf(all: readonly Target[], includes: Includes): Selection {
  const named = all.filter((target) => includes({ ...target, ...target.connection.provider.describe(target) }));
  if (named.length === all.length) return { chosen: new Set(all), unread: [], counts: () => true };

  const outlines = all.map((target) => compare(target, undefined).report);
  const belonging = new Belonging(outlines);
  // Another CDN's may need credentials that were not given.
  const shares = named.flatMap((one) => belonging.sharesOf(one).filter(({ whole }) => whole.provider === one.provider));
  const parts = [...new Set(shares)].map(({ part }) => part());
  const namedKeys = new Set(named.map(serviceKey));
  const keys = new Set([...namedKeys, ...parts.map(serviceKey)]);
  const resources = new Set(parts.flatMap((part) => part.resources.map(({ key }) => key)));
  return {
    chosen: new Set(all.filter((target) => keys.has(serviceKey(target)))),
    unread: outlines.filter((report) => !keys.has(serviceKey(report))),
    counts: (service, { key }) => namedKeys.has(serviceKey(service)) || resources.has(key),
  };
}
