// Pipelines depend on this shape. Keys may be added, and none may change.

import { openChangesOf } from '../../core/change/open-changes.ts';
import { type Difference, isSecretDifference } from '../../core/diff/difference.ts';
import { hostnamesOf } from '../../core/diff/hostnames.ts';
import { subjectOf } from '../../core/diff/keys.ts';
import type { ResourceReport } from '../../core/diff/report.ts';
import { verdictsOf } from '../../core/diff/verdict.ts';
import { toPlain } from '../../core/value/value.ts';
import type { Locations } from '../../engine/code/meaning/locations.ts';
import type { CheckResult } from '../../engine/scan/check.ts';
import { sharedBy } from './shared.ts';

export function jsonReport(result: CheckResult): string {
  const { services, belonging, filteredOut, unsupported, reported, coverage, unmanaged, faults, warnings } = result;
  const report = {
    schema: 1,
    services: services
      .filter(({ serving }) => serving !== 'not-applicable')
      .map((service) => {
        const { provider, id, name, serving, versions, notes, connection, labels, isStandby = false } = service;
        const { summary, problemCount } = openChangesOf(service);
        return {
          provider,
          id,
          name,
          serving,
          hostnames: hostnamesOf(service),
          matchesState: verdictsOf(service).matchesState,
          summary,
          problemCount,
          shared: sharedBy(service, belonging).map(({ verdicts, change: _, ...shared }) => ({
            ...shared,
            matchesState: verdicts.matchesState,
          })),
          authorsNote: service.authorsNote,
          versions,
          notes,
          connection,
          labels,
          standby: isStandby,
          stages: service.stages?.map((stage) => ({
            ...stage,
            differences: stage.differences.map((one) => ({ of: one.of, ...differenceJson(one) })),
          })),
        };
      }),
    resources: [
      ...services.flatMap(({ id, resources }) =>
        resources.map((resource) => ({ ...resourceJson(resource, result), service: id })),
      ),
      ...filteredOut.map((one) => resourceJson(one, result)),
      ...unsupported.map(({ address, type, stateName }) => ({
        ...{ address, type, stateName },
        id: '',
        status: 'not-compared',
        reason: 'Driftline does not compare this type.',
        differences: [],
        findings: [],
        notCompared: [],
        ignored: [],
        cosmetic: [],
      })),
    ],
    shared: services
      .filter(({ isShared }) => isShared)
      .map((unit) => {
        const { provider, id, name, kind } = unit;
        const { summary, problemCount } = openChangesOf(unit);
        const belongsTo = belonging.affectedBy(unit).map(({ provider, id, name }) => ({ provider, id, name }));
        return {
          provider,
          id,
          name,
          kind,
          matchesState: verdictsOf(unit).matchesState,
          summary,
          problemCount,
          belongsTo,
        };
      }),
    reported: reported.map(({ report: { name, kind, resources }, at }) => ({
      plan: name,
      source: kind,
      at: new Date(at).toISOString(),
      resources: resources.map((one) => resourceJson(one, result)),
    })),
    coverage,
    unmanaged,
    faults,
    warnings,
  };
  return JSON.stringify(report, null, 2);
}

function resourceJson(resource: ResourceReport, { locations, ignoreLocations }: Locations): object {
  const { address, type, id, stateName, sourcePosition, status, reason, differences, findings, notCompared, ignored } =
    resource;
  return {
    ...{ address, type, id, stateName, sourcePosition, status, reason },
    differences: differences.map((one) => ({
      ...differenceJson(one),
      location: locations?.[subjectOf(resource.key, one)],
    })),
    findings: findings.map(({ rule, severity, message, path }) => ({
      rule,
      severity,
      message,
      path,
      location: locations?.[subjectOf(resource.key, { rule, path })],
    })),
    unapplied: resource.unapplied?.map(({ path }) => path),
    notCompared,
    cosmetic: resource.cosmetic.map(differenceJson),
    ignored: ignored.map(({ path, reason, differences, isFromCode }) => ({
      path,
      reason,
      differences: differences.map(differenceJson),
      location: isFromCode ? ignoreLocations?.[subjectOf(resource.key, { path })] : undefined,
    })),
  };
}

function differenceJson(difference: Difference): object {
  const { path, kind, severity, state, live, isPending: pending } = difference;
  if (isSecretDifference(difference)) return { path, kind, secret: true, severity, pending };
  const asked = difference.declared?.value;
  const declared = difference.declared && { value: asked && toPlain(asked) };
  return { path, kind, state: state && toPlain(state), live: live && toPlain(live), declared, severity, pending };
}
