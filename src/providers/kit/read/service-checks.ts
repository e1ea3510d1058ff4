// Adds to a service's report what the families know to be wrong with it.

import { ownResource, type ResourceReport, type ServiceReport } from '../../../core/diff/report.ts';
import { explain } from '../../../core/failure.ts';
import type { ManagedService } from '../../provider.ts';
import type { ServiceCheck } from '../family.ts';
import type { ReadContext } from './reader.ts';

export interface OpenedCheck {
  check: ServiceCheck;
  context: ReadContext;
}

type Checked = Pick<ResourceReport, 'findings' | 'notCompared'>;

export async function withChecks(
  service: ManagedService,
  report: ServiceReport,
  checks: readonly OpenedCheck[],
): Promise<ServiceReport> {
  const own = ownResource(report);
  const isRead = own && own.status !== 'unknown' && own.status !== 'missing';
  if (checks.length === 0 || !isRead || report.serving === 'not-applicable') return report;
  const results = await Promise.all(checks.map((one) => run(one, service, report)));
  const checked = {
    ...own,
    findings: [own, ...results].flatMap(({ findings }) => findings),
    notCompared: [own, ...results].flatMap(({ notCompared }) => notCompared),
  };
  return { ...report, resources: report.resources.map((one) => (one === own ? checked : one)) };
}

/** A check that cannot read ends nothing, and says that it was not made. */
async function run({ check, context }: OpenedCheck, service: ManagedService, report: ServiceReport): Promise<Checked> {
  try {
    return { findings: await check.findings(service, report, context), notCompared: [] };
  } catch (error) {
    return {
      findings: service.knownFindings.filter(({ rule }) => check.rules.includes(rule)),
      notCompared: [{ path: [], rules: [...check.rules], reason: `Not checked: ${check.what}. ${explain(error)}` }],
    };
  }
}
