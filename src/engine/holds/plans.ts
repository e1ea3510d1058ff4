// What is held is left out of every repair.
import { formatPath } from '../../core/difference.ts';
import type { Episode } from '../../core/episode.ts';
import { canonicalJson } from '../../core/json.ts';
import type { RepairPlan } from '../../core/repair.ts';
import { type ServiceReport, subjectOf } from '../../core/report.ts';
import type { Path } from '../../core/value.ts';
import type { Assessment } from '../../providers/provider.ts';

export function withHeld(report: ServiceReport, episodes: readonly Episode[]): ServiceReport {
  const held = episodes.filter(({ hold, endedAt }) => hold && endedAt === undefined).map(({ subject }) => subject);
  return { ...report, held: held.length > 0 ? held.sort() : undefined };
}

/** The provider plans as if what is held were not there. A plan that would undo it all the same cannot be confirmed. */
export function plansAroundHolds(
  plan: Assessment['plan'],
  report: ServiceReport,
  selection?: readonly string[],
): RepairPlan[] {
  const unheeding = plan?.(report, selection) ?? [];
  if (!plan || !report.held) return unheeding;
  const held = new Set(report.held);
  const differences = heldDifferences(held, report);
  return plan(without(held, report), selection)
    .filter(({ resolves }) => resolves.length === 0 || !resolves.every((subject) => held.has(subject)))
    .map((one) => {
      // Going back to a whole version takes the same steps whatever is held, and so takes the held values along.
      const twin = unheeding.find(({ steps }) => steps.length > 0 && canonicalJson(steps) === canonicalJson(one.steps));
      const undone = differences.find(({ subject }) => (twin ?? one).resolves.includes(subject));
      if (!undone) return one;
      const obstacle = `It would also change ${formatPath(undone.path)}, which is held. Release that hold first, or choose another repair.`;
      return { ...one, steps: [], obstacle };
    });
}

function without(held: ReadonlySet<string>, report: ServiceReport): ServiceReport {
  const resources = report.resources.map((resource) => {
    const isFree = (problem: { rule?: string; path: Path }): boolean => !held.has(subjectOf(resource.key, problem));
    const { differences, absorbed, findings } = resource;
    return {
      ...resource,
      differences: differences.filter(isFree),
      absorbed: absorbed.filter(isFree),
      findings: findings.filter(isFree),
    };
  });
  return { ...report, resources };
}

function heldDifferences(held: ReadonlySet<string>, { resources }: ServiceReport): { subject: string; path: Path }[] {
  return resources
    .flatMap(({ key, differences, absorbed }) =>
      [...differences, ...absorbed].map(({ path }) => ({ path, subject: subjectOf(key, { path }) })),
    )
    .filter(({ subject }) => held.has(subject));
}
