// A CDN lists its repairs as if what is off limits were not there. A plan that would change it all the same cannot run.

import { type Difference, formatPath } from '../../../core/diff/difference.ts';
import { subjectAt } from '../../../core/diff/hostnames.ts';
import { isIgnoredBy } from '../../../core/diff/ignores.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { Break, ResourceReport, ServiceReport } from '../../../core/diff/report.ts';
import { heldPlaces, NEVER_SERVED, placesOf, touchedAmong } from '../../../core/repair/off-limits.ts';
import { PathIndex } from '../../../core/value/path-index.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Settled } from '../../provider.ts';

export type WhyOffLimits = (place: Break) => 'held' | 'ignored' | undefined;

export type Reasons = NonNullable<ServiceReport['unrepairable']>;

export function offLimitsIn(report: ServiceReport, resources: readonly Resource[]): WhyOffLimits {
  const held = new Set(report.held);
  const ignores = new Map(resources.map(({ key, ignores }) => [key, ignores]));
  return (place) => {
    if (held.has(subjectAt(place))) return 'held';
    return ignores.get(place.resource)?.some((ignore) => isIgnoredBy(ignore, place.path)) ? 'ignored' : undefined;
  };
}

/** The differences whose value in state never served, or is not known to have. */
export function doubtfulIn({ report, versionCheck }: Settled): Reasons {
  return report.resources.flatMap(({ key, status, differences, unapplied }): Reasons => {
    if (unapplied && status === 'missing')
      return [{ subject: subjectAt({ resource: key, path: [] }), reason: NEVER_SERVED }];
    const index = new PathIndex(unapplied ?? []);
    const { fault, fields = [] } = versionCheck?.resource === key ? versionCheck : {};
    return differences.flatMap(({ path, kind }) => {
      const subject = subjectOf(key, { path });
      if (index.overlapping(path).some((one) => (one.kind === 'moved') === (kind === 'moved')))
        return [{ subject, reason: NEVER_SERVED }];
      if (!fault || !fields.includes(path[0] ?? '')) return [];
      const reason = `The version that state names could not be read, so it is not known whether state's value ever served. ${fault}`;
      return [{ subject, reason }];
    });
  });
}

/** The findings that only a change to a field in `ignore_changes` would end. `mended` are those with a repair. */
export function ignoredCausesIn({ resources }: ServiceReport, mended: ReadonlySet<string>): Reasons {
  return resources.flatMap(({ key, findings, ignored }) => {
    const fields = new PathIndex(ignored.flatMap(({ isFromCode, differences }) => (isFromCode ? differences : [])));
    return findings.flatMap((finding) => {
      const subject = subjectOf(key, finding);
      const places = placesOf(key, { ...finding, type: 'finding' }).filter(({ isPosition }) => !isPosition);
      const [cause] = places.flatMap(({ path }) => fields.overlapping(path));
      if (!cause || mended.has(subject)) return [];
      const reason = `The code lists ${formatPath(cause.path)} in ignore_changes, so neither a repair nor an apply sets it. Change it at the CDN.`;
      return [{ subject, reason }];
    });
  });
}

/** The differences that are held, and those under a finding that is. */
export function heldIn(report: ServiceReport): { subject: string }[] {
  if (!report.held) return [];
  const touched = touchedAmong(heldPlaces(report));
  return report.resources.flatMap(({ key, differences, absorbed }) =>
    [...differences, ...absorbed]
      .filter(({ path, live, state }) => touched({ resource: key, path, from: live, to: state }))
      .map((difference) => ({ subject: subjectOf(key, difference) })),
  );
}

export function withoutDifferences(report: ServiceReport, leftOut: readonly { subject: string }[]): ServiceReport {
  if (leftOut.length === 0) return report;
  const subjects = new Set(leftOut.map(({ subject }) => subject));
  return withEach(report, ({ key, differences, absorbed }) => {
    const isLeft = (difference: Difference): boolean => !subjects.has(subjectOf(key, difference));
    return { differences: differences.filter(isLeft), absorbed: absorbed.filter(isLeft) };
  });
}

/** The very same report, if it has none. */
export function withoutHeldFindings(report: ServiceReport): ServiceReport {
  const held = new Set(report.held);
  const free = ({ key, findings }: ResourceReport): ResourceReport['findings'] =>
    findings.filter((finding) => !held.has(subjectOf(key, finding)));
  if (report.resources.every((resource) => free(resource).length === resource.findings.length)) return report;
  return withEach(report, (resource) => ({ findings: free(resource) }));
}

function withEach(report: ServiceReport, change: (resource: ResourceReport) => Partial<ResourceReport>): ServiceReport {
  return { ...report, resources: report.resources.map((resource) => ({ ...resource, ...change(resource) })) };
}
