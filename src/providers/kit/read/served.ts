import type { ResourceReport } from '../../../core/diff/report.ts';
import type { ServedFields } from '../../../core/served/served.ts';
import type { Assessment } from '../../provider.ts';

/** A report that was made from `compareResource` still has the live side that was compared. */
export type ReadResource = ResourceReport & { served?: ServedFields };

/** Takes those live sides out, since reports are stored and printed. What the CDN's own code says is served goes first. */
export function withServedApart({ report, served: own = [], ...assessment }: Assessment): Assessment {
  const given = new Set(own.map(({ key }) => key));
  const read: readonly ReadResource[] = report.resources;
  const compared = read.flatMap(({ key, served }) => (served && !given.has(key) ? { key, ...served } : []));
  const resources = read.map(({ served: _, ...resource }) => resource);
  return { ...assessment, report: { ...report, resources }, served: [...own, ...compared] };
}
