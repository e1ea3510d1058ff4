import { formatPath } from '../../../../core/diff/difference.ts';
import { authorOf, type Episode, standingOf } from '../../../../core/episode/episode.ts';
import { TERMS } from '../../../../core/text/terms.ts';
import { splitAddress } from '../../../lib/address.ts';
import { OUTCOMES } from '../../../lib/episodes.ts';
import { SEVERITY, type Tone } from '../../../lib/status.ts';

export interface Status {
  label: string;
  tone: Tone;
}

/** Where it stands now, or how it ended. */
export function statusOf({ outcome, hold, absorbedAt, provisionalUntil = 0, severity }: Episode, now: number): Status {
  if (outcome) return OUTCOMES[outcome];
  if (hold) return { label: 'Held', tone: 'neutral' };
  if (absorbedAt !== undefined) return { label: TERMS.absorbed.label, tone: SEVERITY[severity].tone };
  return { label: provisionalUntil > now ? TERMS.provisional.label : 'Open', tone: SEVERITY[severity].tone };
}

export function titleOf({ problem, address }: Episode, mostSegments = Number.POSITIVE_INFINITY): string {
  if (problem.type === 'finding') return problem.title;
  // A label is cut at its end, which in a long path is the part that matters.
  const path = problem.path.length > mostSegments ? ['…', ...problem.path.slice(1 - mostSegments)] : problem.path;
  return formatPath(path) || splitAddress(address).name;
}

/** New, ongoing or regressed: now, or when it ended. */
export function standingWord(episode: Episode, now: number): string {
  const words = { new: 'New', ongoing: 'Ongoing', regressed: TERMS.regressed.label };
  return words[standingOf(episode, episode.endedAt ?? now)];
}

/** The version that brought it. An outage's cause names the version that stopped, which is not to blame. */
export function versionBehind({ cause, problem }: Episode): string | undefined {
  const isOutage = problem.type === 'finding' && problem.severity === 'critical' && problem.path.length === 0;
  return isOutage ? undefined : cause?.version;
}

export function byWhom(by: string | undefined): string {
  return by ? `by ${by}` : 'author unknown';
}

export function factsOf(episode: Episode, now: number): string[] {
  const { label } = statusOf(episode, now);
  return [
    `${SEVERITY[episode.severity].label} · ${standingWord(episode, now).toLowerCase()} · ${byWhom(authorOf(episode))}`,
    episode.endedBy ? `${label} by ${episode.endedBy}` : label,
  ];
}
