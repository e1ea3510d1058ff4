// Some findings are a fault for one team and a choice for another, such as a WAF that only logs.

import { isWithin, type Path } from '../value/value.ts';
import type { Finding } from './finding.ts';
import type { ResourceReport, ServiceReport } from './report.ts';

const ALWAYS_SO = 'It has been so since Driftline first checked, so it is taken for a choice.';
const AS_IN_STATE = 'No state says otherwise, so it is taken for a choice.';

type WasAlwaysSo = (resource: ResourceReport, finding: Finding) => boolean;

/** A choice is `info`. Any other finding that may be one keeps its severity, and a person can accept it. */
export function withChoices(report: ServiceReport, wasAlwaysSo?: WasAlwaysSo): ServiceReport {
  const judged = (resource: ResourceReport, finding: Finding): Finding => {
    if (!finding.mayBeChoice) return finding;
    const isChoice = (wasAlwaysSo?.(resource, finding) ?? true) && !differsFromState(finding, resource, report);
    if (!isChoice) return { ...finding, acceptable: true };
    const message = `${finding.message} ${wasAlwaysSo ? ALWAYS_SO : AS_IN_STATE}`;
    return { ...finding, severity: 'info', acceptable: undefined, message };
  };
  const resources = report.resources.map((resource) => ({
    ...resource,
    findings: resource.findings.map((finding) => judged(resource, finding)),
  }));
  return { ...report, resources };
}

export function withoutHiddenChoices(report: ServiceReport): ServiceReport {
  const resources = report.resources.map((resource) => ({
    ...resource,
    findings: resource.findings.filter(({ severity, isHiddenAsChoice }) => severity !== 'info' || !isHiddenAsChoice),
  }));
  return { ...report, resources };
}

/** One about a resource as a whole names no value, and drift elsewhere in that resource says nothing of it. */
function differsFromState({ path, covers }: Finding, own: ResourceReport, { resources }: ServiceReport): boolean {
  const places: Finding['covers'] = covers ?? (path.length > 0 ? [{ path }] : []);
  return places.some((place) => {
    const resource = place.resource === undefined ? own : resources.find(({ key }) => key === place.resource);
    return resource?.status === 'missing' || resource?.differences.some((one) => overlap(one.path, place.path));
  });
}

function overlap(a: Path, b: Path): boolean {
  return isWithin(a, b) || isWithin(b, a);
}
