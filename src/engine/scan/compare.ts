// Step 2, compare. A provider compares each resource with its state as it reads. This adds what the engine knows.

import { withHostnames } from '../../core/diff/hostnames.ts';
import { unknownService } from '../../core/diff/new-report.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { withUnapplied } from '../../core/diff/unapplied.ts';
import { withUnknownAttributes } from '../../core/value/unknown-attributes.ts';
import type { Assessment } from '../../providers/provider.ts';
import type { Target } from '../targets/targets.ts';

/** `found` is absent when there was no account to ask. */
export function compare(target: Target, found: Assessment | undefined): Assessment {
  const { connection, resources, rivalClaims, labelling } = target;
  const read =
    found?.report ??
    unknownService({ ...target, ...connection.provider.describe(target) }, resources, connection.fault ?? '');
  const notes = [
    ...read.notes,
    ...resources.flatMap(({ address, notes }) => notes.map((note) => `${address}: ${note}`)),
  ];
  const check = found?.versionCheck;
  const unknownIn = new Map(resources.map(({ key, unknownAttributes }) => [key, unknownAttributes]));
  const compared = read.resources.map((resource) => {
    const one = resource.key === check?.resource ? withUnapplied(resource, check.differences) : resource;
    const unknown = one.status === 'missing' ? undefined : unknownIn.get(one.key);
    return unknown ? { ...one, notCompared: withUnknownAttributes(one.notCompared, unknown) } : one;
  });
  const all = [...compared, ...rivalClaims];
  const ties = connection.provider.tiesOf(target);
  const report = { ...read, connection: connection.name, ...labelling, ...ties, notes, resources: all };
  return {
    ...found,
    report: withHostnames(target.isStandby ? asStandby(report) : report, found?.hostnames, resources),
  };
}

/** Being off is no outage for a standby service. Being deleted still is one. */
function asStandby(report: ServiceReport): ServiceReport {
  const isOff = report.serving === 'no';
  const resources = report.resources.map((resource) => {
    if (!isOff || resource.status === 'missing') return resource;
    const findings = resource.findings.map((finding) =>
      finding.severity === 'critical' ? { ...finding, severity: 'info' as const } : finding,
    );
    return { ...resource, findings };
  });
  return { ...report, isStandby: true, resources };
}
