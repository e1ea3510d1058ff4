// What is held is left out of every repair.
import { formatPath } from '../../core/difference.ts';
import type { Episode } from '../../core/episode.ts';
import type { RepairPlan } from '../../core/repair.ts';
import { type ServiceReport, subjectOf } from '../../core/report.ts';
import { isWithin, type Path } from '../../core/value.ts';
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
  const held = new Set(report.held);
  const heldPaths: Path[] = [];
  const resources = report.resources.map((resource) => {
    const isFree = (problem: { rule?: string; path: Path }): boolean => !held.has(subjectOf(resource.key, problem));
    const { differences, absorbed, findings } = resource;
    heldPaths.push(...[...differences, ...absorbed].filter((one) => !isFree(one)).map(({ path }) => path));
    return {
      ...resource,
      differences: differences.filter(isFree),
      absorbed: absorbed.filter(isFree),
      findings: findings.filter(isFree),
    };
  });
  return (plan?.({ ...report, resources }, selection) ?? [])
    .filter(({ resolves }) => resolves.length === 0 || !resolves.every((subject) => held.has(subject)))
    .map((one) => {
      const undone = heldPaths.find((path) =>
        one.changes.some((change) => isWithin(path, change.path) || isWithin(change.path, path)),
      );
      if (!undone) return one;
      return {
        ...one,
        steps: [],
        obstacle: `It would also change ${formatPath(undone)}, which is held. Release that hold first, or choose another repair.`,
      };
    });
}
