import type { Resource } from '../value/resource.ts';
import type { Finding } from './finding.ts';
import { subjectOf } from './keys.ts';
import { type ServiceIdentity, unknownService } from './new-report.ts';
import type { ServiceReport, Serving } from './report.ts';

export const NOT_COMPARED_YET = 'Its configuration has not been compared yet.';

/** A finding, with the key of the resource that it is reported on. */
export interface Raised extends Finding {
  resource: string;
}

/** The report on a service of which only the critical findings are known. */
export function outageReport(
  service: ServiceIdentity,
  resources: readonly Resource[],
  serving: Serving,
  raised: readonly Raised[],
): ServiceReport {
  const report = unknownService(service, resources, NOT_COMPARED_YET);
  const findingsOn = (key: string): Finding[] =>
    raised
      .filter(({ resource, severity }) => resource === key && severity === 'critical')
      .map(({ resource: _, ...finding }) => finding);
  return { ...report, serving, resources: report.resources.map((one) => ({ ...one, findings: findingsOn(one.key) })) };
}

/** The subjects of its critical findings, accepted or not. What may be a choice is no outage until it is settled. */
export function outagesIn({ resources }: ServiceReport): string[] {
  return resources.flatMap(({ key, findings, accepted }) =>
    [...findings, ...accepted]
      .filter(({ severity, mayBeChoice }) => !mayBeChoice && severity === 'critical')
      .map((one) => subjectOf(key, one)),
  );
}
