// The hostnames that a property should serve on production: those of its version, or those of its bucket.
import type { NotCompared } from '../../../core/diff/difference.ts';
import type { HostnameReading } from '../../../core/diff/hostnames.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { everyDifferenceIn } from '../../../core/diff/report-queries.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, keysAt } from '../../../core/value/value.ts';
import { isBucket } from '../kinds/index.ts';

const FIELD = 'hostnames';

export const UNMANAGED_BUCKET: NotCompared = {
  path: [FIELD],
  reason: 'They are in a bucket, and no state has an akamai_property_hostname_bucket for production.',
};

/** What a resource should hold, and how live compared with that. */
export interface HostnameSource {
  expected: Group;
  report: ResourceReport;
}

export function productionBuckets(
  resources: readonly Resource[],
  reports: readonly ResourceReport[],
): HostnameSource[] {
  return resources.filter(isProductionBucket).flatMap(({ key, fields }) => {
    const report = reports.find((one) => one.key === key);
    return report ? [{ expected: fields, report }] : [];
  });
}

function isProductionBucket(resource: Resource): boolean {
  return isBucket(resource) && resource.id.endsWith(':PRODUCTION');
}

export function readHostnames(sources: readonly HostnameSource[]): HostnameReading {
  const readings = sources.map(({ expected, report }): HostnameReading => {
    const entries = everyDifferenceIn(report).filter(({ path }) => path[0] === FIELD && path.length === 2);
    const named = (wanted: string): string[] =>
      entries.filter(({ kind }) => kind === wanted).map(({ path: [, name = ''] }) => name);
    const [names, removed] = [keysAt(expected, FIELD), new Set(named('removed'))];
    return {
      inState: names.map((name) => ({
        name,
        breaks: removed.has(name) ? [[{ resource: report.key, path: [FIELD, name] }]] : [],
      })),
      served: report.status === 'unknown' ? [] : [...names.filter((name) => !removed.has(name)), ...named('added')],
    };
  });
  return { inState: readings.flatMap(({ inState }) => inState), served: readings.flatMap(({ served }) => served) };
}
