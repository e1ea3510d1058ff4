import { z } from 'zod';
import { Difference } from '../diff/difference.ts';
import { Finding } from '../diff/finding.ts';
import { subjectOf } from '../diff/keys.ts';
import type { ServiceReport } from '../diff/report.ts';
import { Severity, worstFirst } from '../diff/severity.ts';
import { Health } from '../diff/verdict.ts';
import { sentenceOf } from '../text/sentence.ts';
import { DAY } from '../time/clock.ts';
import { Path, Value } from '../value/value.ts';

/**
 * `repaired`: by Driftline. `reverted`: live went back. `applied`: state followed as part of an apply.
 * `accepted`: by a person. `retired`: it is no longer there to compare.
 */
export const Outcome = z.enum(['repaired', 'reverted', 'applied', 'accepted', 'retired']);
export type Outcome = z.infer<typeof Outcome>;

export const Problem = z.discriminatedUnion('type', [
  Difference.extend({ type: z.literal('difference') }),
  Finding.extend({ type: z.literal('finding') }),
]);
export type Problem = z.infer<typeof Problem>;

export function problemInWords(problem: Problem): string {
  return problem.type === 'finding' ? problem.title : sentenceOf(problem);
}

/** The open episodes of what could not be read now, which its report leaves out. Worst first, and findings before differences. */
export function lastKnownProblems({ resources }: ServiceReport, episodes: readonly Episode[]): Episode[] {
  const unread = resources.filter(({ status }) => status === 'unknown');
  const keys = new Set(unread.map(({ key }) => key));
  const reported = new Set(
    unread.flatMap(({ key, findings, differences, absorbed }) =>
      [...findings, ...differences, ...absorbed].map((problem) => subjectOf(key, problem)),
    ),
  );
  return episodes
    .filter(
      ({ endedAt, hold, resource, subject }) =>
        endedAt === undefined && !hold && keys.has(resource) && !reported.has(subject),
    )
    .sort((a, b) => worstFirst(a, b) || Number(b.problem.type === 'finding') - Number(a.problem.type === 'finding'));
}

/** The change that brought a problem about, as the CDN recorded it. */
export const Cause = z.object({
  at: z.number(),
  by: z.string().optional(),
  version: z.string().optional(),
  /** What its author wrote on the version, such as "INC-412 shed video". */
  note: z.string().optional(),
});
export type Cause = z.infer<typeof Cause>;

/** What a plan, by its name, asks for at a path. With no value, it asks for nothing to be there. */
export const Planned = z.object({
  plan: z.string(),
  source: z.enum(['plan', 'preview']),
  path: Path,
  value: Value.optional(),
});
export type Planned = z.infer<typeof Planned>;

/** A difference or finding from when it was first seen until it ends. */
export const Episode = z.object({
  id: z.string(),
  subject: z.string(),
  /** The resource's key and address. */
  resource: z.string(),
  address: z.string(),
  /** As it was last seen. */
  problem: Problem,
  severity: Severity,
  openedAt: z.number(),
  lastSeenAt: z.number(),
  /** A hash of what state held for its resource when it was last seen. */
  stateHash: z.string().optional(),
  /** Until then it may be an apply that is still under way. */
  provisionalUntil: z.number().optional(),
  /** Of a critical finding that an apply may explain: nobody is told before then. */
  pageAt: z.number().optional(),
  /** When state moved to the drifted value outside an apply. */
  absorbedAt: z.number().optional(),
  /** The value before it was first absorbed, against the one that state took on. */
  absorbed: Difference.optional(),
  /** What the plans that were handed in while it was open ask for. */
  planned: z.array(Planned).optional(),
  endedAt: z.number().optional(),
  outcome: Outcome.optional(),
  /** The operator who repaired or accepted it. */
  endedBy: z.string().optional(),
  /** Live took its present value between these two reads. There is no `from` if it was there at the first. */
  cameBetween: z.object({ from: z.number().optional(), to: z.number() }).optional(),
  /** Of its present value. Absent while that is not known. */
  cause: Cause.optional(),
  /** When the same problem last ended by being put right. */
  regressedFrom: z.number().optional(),
  /** The id of the hold that covers it. */
  hold: z.string().optional(),
  /** An upgrade brought it to light, and it has not moved since. It pages nobody. */
  isInherited: z.boolean().optional(),
  /** No scan saw it. It is known from the CDN's records, and has ended. */
  isReconstructed: z.boolean().optional(),
});
export type Episode = z.infer<typeof Episode>;

export type Standing = 'new' | 'ongoing' | 'regressed';

/** An episode is new for its first day. */
export function standingOf(
  { regressedFrom, openedAt }: Pick<Episode, 'regressedFrom' | 'openedAt'>,
  now: number,
): Standing {
  if (regressedFrom !== undefined) return 'regressed';
  return now - openedAt < DAY ? 'new' : 'ongoing';
}

/** What live holds where a difference is. A finding has no value. */
export function liveValueOf({ problem, absorbed, absorbedAt }: Episode): Value | undefined {
  if (problem.type === 'finding') return undefined;
  return absorbed && absorbedAt !== undefined ? absorbed.live : problem.live;
}

/** When live was seen to take its present value, if that was after it opened. */
export function movedAt({ cameBetween, openedAt }: Episode): number | undefined {
  return cameBetween && cameBetween.to > openedAt ? cameBetween.to : undefined;
}

/** Whether a person's word can end it. Anything else takes a repair, or a change to the code. */
export function isAcceptable({ problem, absorbedAt }: Episode): boolean {
  return problem.type === 'finding' ? Boolean(problem.acceptable) : absorbedAt !== undefined;
}

/** Who brought it about, if the CDN says. */
export function authorOf({ cause, problem }: Episode): string | undefined {
  return cause?.by ?? (problem.type === 'finding' ? problem.by : undefined);
}

/** A stretch of time in which every scan of a service gave the same report. Time between two is a gap. */
export const Observation = z.object({
  from: z.number(),
  to: z.number(),
  health: Health,
  /** The version that was served, such as "v12". */
  served: z.string().optional(),
  /** No scan saw it. Its health is `unknown` unless the records show both what was served and what state held. */
  isReconstructed: z.boolean().optional(),
  /** Reconstructed, though Driftline was watching: the records show a change since the scan before. */
  isBetweenScans: z.boolean().optional(),
});
export type Observation = z.infer<typeof Observation>;
