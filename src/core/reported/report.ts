// What plans have said, as a report like any service's, so that it has episodes, holds, alerts and a page.

import type { Difference } from '../diff/difference.ts';
import { missingFinding } from '../diff/finding.ts';
import { isIgnoredBy } from '../diff/ignores.ts';
import { reportOn } from '../diff/new-report.ts';
import type { ResourceReport, ServiceReport } from '../diff/report.ts';
import { PathIndex } from '../value/path-index.ts';
import type { Ignore } from '../value/resource.ts';
import { type PlanRecord, REPORTED, type ReportedResource } from './reported.ts';

const TOO_OLD = 'The last plan that refreshed it is too old to trust. Push a new one.';
const NOT_REFRESHED = 'No plan is known to have refreshed it. Push a whole plan, with --refreshed.';

export interface ReportOptions {
  name: string;
  labels: string[];
  /** What was said before this is too old. */
  trustedFrom: number;
  ignoresOf(address: string): readonly Ignore[];
}

export interface DatedReport {
  report: ServiceReport;
  /** When the oldest plan that still counts was made, or the newest if none does. */
  at: number;
}

/** Undefined while no plan has told anything. */
export function reportOf(record: PlanRecord, options: ReportOptions): DatedReport | undefined {
  const { name, labels, trustedFrom } = options;
  const times = record.resources.flatMap(({ refresh, pending }) => [
    ...(refresh ? [refresh.at] : []),
    ...(pending?.differences.length ? [pending.at] : []),
  ]);
  times.sort((a, b) => a - b);
  const at = times.find((time) => time >= trustedFrom) ?? times.at(-1);
  if (at === undefined) return undefined;
  const report: ServiceReport = {
    ...{ provider: REPORTED, id: name, name, labels, kind: `Reported by ${record.tool}` },
    ...{ hostnames: [], serving: 'not-applicable', versions: {}, notes: [], offers: [] },
    resources: record.resources.map((resource) => resourceReport(resource, options)),
  };
  return { report, at };
}

export function reportedKey(name: string, address: string): string {
  return `${REPORTED}:${name}:${address}`;
}

function resourceReport({ address, type, refresh, pending }: ReportedResource, options: ReportOptions): ResourceReport {
  const { name, trustedFrom, ignoresOf } = options;
  const identity = { key: reportedKey(name, address), kind: type, id: '', address, type, stateName: name };
  const report = (result: Partial<ResourceReport>): ResourceReport =>
    reportOn(identity, { container: address, ...result });
  if (refresh && refresh.at < trustedFrom) return report({ status: 'unknown', reason: TOO_OLD });
  if (refresh?.isMissing) {
    const finding = missingFinding('resource', 'medium', 'a plan found it gone. An apply would create it again.');
    return report({ status: 'missing', findings: [{ ...finding, title: `${address} is missing` }] });
  }

  const { drift = [], computed = [], isAdopted } = refresh ?? {};
  const drifted = new PathIndex(drift);
  const asked = pending && pending.at >= trustedFrom ? pending.differences : [];
  const all = [...drift, ...asked.filter(({ path }) => drifted.overlapping(path).length === 0)];
  const ignores = all.length > 0 ? ignoresOf(address) : [];
  const ownerOf = ({ path, isPending }: Difference): Ignore | undefined =>
    // A plan has obeyed `ignore_changes` already, so what it would still change is not ignored.
    ignores.find((ignore) => isIgnoredBy(ignore, path) && !(isPending && ignore.isFromCode));
  const differences = all.filter((difference) => !ownerOf(difference));
  if (!refresh && differences.length === 0) return report({ status: 'unknown', reason: NOT_REFRESHED });
  const ignored = ignores
    .map((ignore) => ({ ...ignore, differences: all.filter((difference) => ownerOf(difference) === ignore) }))
    .filter((ignore) => ignore.differences.length > 0);
  return report({ differences, ignored, cosmetic: computed, isAdopted, isUnrefreshed: refresh ? undefined : true });
}
