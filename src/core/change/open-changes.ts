// Groups a service's open problems by the act that brought them, or else by when they were first seen.
import { z } from 'zod';
import { groupBy } from '../collections.ts';
import type { ServiceReport } from '../diff/report.ts';
import { Cause, type Episode } from '../episode/episode.ts';
import { MINUTE } from '../time/clock.ts';
import { type OpenProblem, openProblemsOf } from './problems.ts';
import { Summary, summaryOf } from './summary.ts';

/** One act, such as an activation, with what it brought that is still open. Held problems are summed up only if all are. */
export const OpenChange = Summary.extend({
  /** Unique within its service. It changes when the act becomes known. */
  id: z.string(),
  /** Who, when, which version and why. Absent while no act is known. */
  cause: Cause.optional(),
  /** Absent where nothing is remembered, as in `driftline check`. */
  firstSeenAt: z.number().optional(),
  /** Of all its findings and differences, held ones included. Worst first. */
  subjects: z.array(z.string()),
  /** All of them are held. */
  isHeld: z.boolean(),
  /** Time alone brought it, as when a certificate expires, so there is no author to look for. */
  isNobodysDoing: z.boolean().optional(),
});
export type OpenChange = z.infer<typeof OpenChange>;

export const OpenChanges = z.object({
  /** Worst first, and held ones last. */
  changes: z.array(OpenChange),
  /** The open problems that nobody holds. A finding and the differences behind it count once. */
  problemCount: z.number(),
  /** One line for all of those, or for the held ones where there are no others. */
  summary: z.string().optional(),
});
export type OpenChanges = z.infer<typeof OpenChanges>;

/** Where a CDN has no versions, it records one piece of work as several writes. */
export const LONGEST_PAUSE_MS = 2 * MINUTE;

export function openChangesOf(report: ServiceReport, episodes: readonly Episode[] = []): OpenChanges {
  return changesAmong(openProblemsOf(report, episodes));
}

/** Of problems that are worst first. */
export function changesAmong(problems: readonly OpenProblem[]): OpenChanges {
  const acts = actsOf(problems);
  const changes = [...groupBy(problems, (one) => idOf(acts.get(one)))].flatMap(([id, members]): OpenChange[] => {
    const summary = summaryOf(pressingIn(members));
    if (!summary) return [];
    const seen = members.flatMap(({ episode }) => episode?.openedAt ?? []);
    const cause = members[0] && acts.get(members[0])?.cause;
    const isDue = members.every(({ problem }) => problem.type === 'finding' && problem.hasDeadline);
    return [
      {
        id,
        ...summary,
        cause,
        ...(isDue && !cause && { isNobodysDoing: true }),
        firstSeenAt: seen.length > 0 ? seen.reduce((a, b) => Math.min(a, b)) : undefined,
        subjects: members.map(({ subject }) => subject),
        isHeld: members.every(({ isHeld }) => isHeld),
      },
    ];
  });
  const pressing = pressingIn(problems);
  const whole = summaryOf(pressing);
  const ranks = new Map(pressing.map(({ subject }, rank) => [subject, rank]));
  const rankOf = ({ subjects }: OpenChange): number =>
    ranks.get(subjects.find((subject) => ranks.has(subject)) ?? '') ?? problems.length;
  return {
    changes: changes
      .map((change) => ({ change, rank: rankOf(change) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ change }) => change),
    problemCount: pressing[0]?.isHeld ? 0 : (whole?.problemCount ?? 0),
    summary: whole?.summary,
  };
}

/** Those that nobody holds, or all if all are held. */
export function pressingIn(problems: readonly OpenProblem[]): readonly OpenProblem[] {
  const unheld = problems.filter(({ isHeld }) => !isHeld);
  return unheld.length > 0 ? unheld : problems;
}

interface Act {
  cause?: Cause;
  seenAt?: number;
}

function idOf({ cause, seenAt }: Act = {}): string {
  return cause ? ['made', cause.at, cause.version, cause.by].filter(Boolean).join('-') : `seen-${seenAt ?? 0}`;
}

/** A finding and the differences behind it share an act, unless the records name different ones. */
function actsOf(problems: readonly OpenProblem[]): Map<OpenProblem, Act> {
  const recorded = recordedCauses(problems);
  const lent = new Map<string, Cause>();
  for (const [{ behind }, cause] of recorded)
    for (const finding of behind) if (cause.at >= (lent.get(finding)?.at ?? 0)) lent.set(finding, cause);
  const ownAct = (one: OpenProblem): Act => {
    const { problem, episode } = one;
    const stated = problem.type === 'finding' && problem.since !== undefined && { at: problem.since, by: problem.by };
    const cause = recorded.get(one) ?? lent.get(one.subject) ?? (stated || undefined);
    return { cause, seenAt: episode?.cameBetween?.to ?? episode?.openedAt };
  };
  const bySubject = new Map(problems.map((one) => [one.subject, one]));
  return new Map(
    problems.map((one) => [one, ownAct((!recorded.has(one) && bySubject.get(one.behind[0] ?? '')) || one)]),
  );
}

/** One person's writes in quick succession all get the cause of the first. */
function recordedCauses(problems: readonly OpenProblem[]): Map<OpenProblem, Cause> {
  const known = problems.flatMap((one) => (one.episode?.cause ? [{ one, cause: one.episode.cause }] : []));
  const runs = new Map<string, { first: Cause; lastAt: number }>();
  const causes = new Map<OpenProblem, Cause>();
  for (const { one, cause } of known.sort((a, b) => a.cause.at - b.cause.at)) {
    if (cause.version !== undefined || cause.by === undefined) {
      // An outage's record names the version that stopped, which is not to blame.
      const isOutage = one.severity === 'critical' && one.problem.path.length === 0;
      causes.set(one, isOutage ? { at: cause.at, by: cause.by } : cause);
      continue;
    }
    const run = runs.get(cause.by);
    const first = run && cause.at - run.lastAt <= LONGEST_PAUSE_MS ? run.first : cause;
    runs.set(cause.by, { first, lastAt: cause.at });
    causes.set(one, first);
  }
  return causes;
}
