// A provider plans as if what is off limits were not there. A plan that would change it all the same cannot run.
import type { Difference } from '../../core/diff/difference.ts';
import { hostnamesFirst } from '../../core/diff/hostnames.ts';
import { type ResourceReport, type ServiceReport, subjectOf } from '../../core/diff/report.ts';
import { ENDS_HELD, guardOf, heldPlaces, NEVER_SERVED, touchedAmong } from '../../core/repair/off-limits.ts';
import type { RepairPlan } from '../../core/repair/repair.ts';
import { canonicalJson } from '../../core/value/json.ts';
import { PathIndex } from '../../core/value/path-index.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Assessment, Provider } from '../../providers/provider.ts';

interface Planner extends Pick<Assessment, 'live' | 'versionCheck'> {
  provider?: Provider;
  resources: readonly Resource[];
}

type Reasons = NonNullable<ServiceReport['unrepairable']>;

export function allowedPlans(planner: Planner, report: ServiceReport, selection?: readonly string[]): RepairPlan[] {
  const { live, resources } = planner;
  const repair = planner.provider?.repair;
  if (!repair || !live) return [];
  const plan = (shown: ServiceReport): RepairPlan[] => hostnamesFirst(repair.plans(live, shown, selection), shown);
  const free = withoutDifferences(report, [...doubtfulIn(report, planner), ...heldIn(report)]);
  const held = new Set(report.held);
  const plans = plan(withoutFindings(free, held));
  // Only a provider knows which steps would end a finding, and it says so only of those that it is shown.
  const hasHeldFinding = report.resources.some(({ key, findings }) =>
    findings.some((one) => held.has(subjectOf(key, one))),
  );
  const ending = (hasHeldFinding ? plan(free) : plans).filter(({ resolves }) =>
    resolves.some((subject) => held.has(subject)),
  );
  const stepsThatEndHeld = new Set(ending.map(({ steps }) => canonicalJson(steps)));
  const guard = guardOf(report, resources);
  const isStandbyOff = report.isStandby && report.serving === 'no';
  return plans
    .filter(({ resolves }) => resolves.length === 0 || !resolves.every((subject) => held.has(subject)))
    .map((one) => (isStandbyOff && one.switchesOn ? { ...one, needsTypedName: true } : one))
    .map((one) => {
      if (one.obstacle) return one;
      const endsHeld = stepsThatEndHeld.size > 0 && stepsThatEndHeld.has(canonicalJson(one.steps));
      return blocked(one, guard(one.changes) ?? (endsHeld ? ENDS_HELD : undefined));
    });
}

export function blocked(plan: RepairPlan, obstacle: string | undefined): RepairPlan {
  return obstacle ? { ...plan, steps: [], obstacle } : plan;
}

/** Why, for each difference that no repair can put back. */
export function unrepairableIn(planner: Planner, report: ServiceReport): ServiceReport['unrepairable'] {
  const doubtful = doubtfulIn(report, planner);
  const subjects = new Set(doubtful.map(({ subject }) => subject));
  const { provider, live } = planner;
  const others =
    live && provider?.repair ? provider.repair.unrepairable(live, withoutDifferences(report, doubtful)) : [];
  const reasons = [...doubtful, ...others.filter(({ subject }) => !subjects.has(subject))];
  return reasons.length > 0 ? reasons : undefined;
}

/** The differences whose value in state never served, or is not known to have. */
function doubtfulIn({ resources }: ServiceReport, { versionCheck }: Planner): Reasons {
  return resources.flatMap(({ key, status, differences, unapplied }): Reasons => {
    if (unapplied && status === 'missing')
      return [{ subject: subjectOf(key, { rule: 'resource-missing', path: [] }), reason: NEVER_SERVED }];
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

/** Those that are held, and those under a finding that is. */
function heldIn(report: ServiceReport): { subject: string }[] {
  if (!report.held) return [];
  const touched = touchedAmong(heldPlaces(report));
  return report.resources.flatMap(({ key, differences, absorbed }) =>
    [...differences, ...absorbed]
      .filter(({ path, live, state }) => touched({ resource: key, path, from: live, to: state }))
      .map((difference) => ({ subject: subjectOf(key, difference) })),
  );
}

function withoutDifferences(report: ServiceReport, leftOut: readonly { subject: string }[]): ServiceReport {
  if (leftOut.length === 0) return report;
  const subjects = new Set(leftOut.map(({ subject }) => subject));
  return withEach(report, ({ key, differences, absorbed }) => {
    const isLeft = (difference: Difference): boolean => !subjects.has(subjectOf(key, difference));
    return { differences: differences.filter(isLeft), absorbed: absorbed.filter(isLeft) };
  });
}

function withoutFindings(report: ServiceReport, held: ReadonlySet<string>): ServiceReport {
  if (held.size === 0) return report;
  return withEach(report, ({ key, findings }) => ({
    findings: findings.filter((finding) => !held.has(subjectOf(key, finding))),
  }));
}

function withEach(report: ServiceReport, change: (resource: ResourceReport) => Partial<ResourceReport>): ServiceReport {
  return { ...report, resources: report.resources.map((resource) => ({ ...resource, ...change(resource) })) };
}
