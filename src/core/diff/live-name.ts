import type { ServiceReport } from './report.ts';
import { ownResource } from './report-queries.ts';

/** What the CDN calls a service that was renamed there. It keeps its name in state everywhere else. */
export function liveNameOf(report: ServiceReport): string | undefined {
  const { differences = [], aheadOfState = [], ignored = [] } = ownResource(report) ?? {};
  const all = [...differences, ...aheadOfState, ...ignored.flatMap((ignore) => ignore.differences)];
  const live = all.find(({ path }) => path.length === 1 && path[0] === 'name')?.live;
  return typeof live === 'string' ? live : undefined;
}
