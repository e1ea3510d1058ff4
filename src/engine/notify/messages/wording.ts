import { type OpenProblem, openProblemsOf } from '../../../core/change/problems.ts';
import { describeDifference, formatPath } from '../../../core/diff/difference.ts';
import type { ServiceRef, ServiceReport } from '../../../core/diff/report.ts';
import type { Episode, Problem } from '../../../core/episode/episode.ts';
import type { Hold, HoldEnding } from '../../../core/episode/hold.ts';
import type { Change, Message } from '../../../core/episode/notification.ts';
import { TERMS, termInSentence } from '../../../core/text/terms.ts';
import { capitalised } from '../../../core/text/words.ts';
import type { ServiceState } from '../fleet-state.ts';
import type { Channel } from '../settings.ts';
import { hearsOf } from './affected.ts';

const MOST_LINES = 10;
const IP_ADDRESS = /^!?(\d{1,3}(\.\d{1,3}){3}|[\da-f]*:[\da-f]*:[\da-f:.]*)(\/\d+)?$/i;

const OUTCOMES: Record<NonNullable<Change['outcome']>, string> = {
  repaired: 'Repaired',
  reverted: 'Reverted',
  applied: 'Applied',
  accepted: 'Accepted',
  retired: TERMS.retired.label,
  standby: 'Made standby',
};

const HOLD_ENDINGS: Record<HoldEnding, string> = {
  expired: 'expired',
  changed: 'ended because a held value changed',
  resolved: 'ended because nothing that it held is open',
  released: 'was released',
  closed: 'ended because it was closed without being merged',
};

export function describeEpisode({ problem, absorbed, absorbedAt }: Episode, hasValues: boolean): string {
  const text = describeProblem(problem, hasValues);
  return absorbed && absorbedAt !== undefined ? `${text} (${termInSentence('absorbed')})` : text;
}

/** Secrets were masked on the way in, so these words cannot hold one. */
export function describeProblem(problem: Problem, hasValues: boolean): string {
  const shown = hasValues ? problem : withoutValues(problem);
  if (shown.type === 'finding') return shown.title;
  return hasValues ? describeDifference(shown) : `${formatPath(shown.path)}: ${shown.kind}`;
}

/** What the fleet counts for a service, but for what an apply may yet explain, which nobody is told of. */
export function openIn(service: ServiceState, channel: Channel): readonly OpenProblem[] {
  const { report, open } = service;
  const waiting = new Set(open.filter(({ isProvisional }) => isProvisional).map(({ subject }) => subject));
  const problems = openProblemsOf(report, open).filter(({ subject, isHeld }) => !isHeld && !waiting.has(subject));
  // A channel may hear of a shared resource only for the part that its services have.
  return shownTo(
    channel,
    report.isShared ? problems.filter(({ resource }) => hearsOf(channel, service, resource)) : problems,
  );
}

/** As a channel may see them. They are counted and ranked as before. */
export function shownTo({ hasValues }: Channel, problems: readonly OpenProblem[]): readonly OpenProblem[] {
  return hasValues ? problems : problems.map((one) => ({ ...one, problem: withoutValues(one.problem) }));
}

/** A finding's title can quote a value, so its rule speaks for it. */
function withoutValues(problem: Problem): Problem {
  // A set's member and an ACL's entry are keyed by their value.
  const isMember =
    problem.type === 'difference' &&
    problem.kind !== 'changed' &&
    problem.path.at(-1) === (problem.state ?? problem.live);
  const names = isMember ? problem.path.with(-1, '…') : problem.path;
  const path = names.map((name) => (IP_ADDRESS.test(name) ? '…' : name));
  // What came or went whole is counted by its value, and never quoted.
  if (problem.type === 'difference')
    return { ...problem, path, ...(problem.kind === 'changed' && { state: undefined, live: undefined }) };
  const rule = capitalised(problem.rule.replace(/^.*\//, '').replaceAll('-', ' '));
  return { ...problem, title: path.length > 0 ? `${rule} (${formatPath(path)})` : rule };
}

/** What goes before a problem's words: how it ended, or how bad it is. */
export function labelOf({ change, severity, outcome, endedBy }: Change): string {
  if (outcome) return `${OUTCOMES[outcome]}${endedBy ? ` by ${endedBy}` : ''}`;
  return change === 'worse' ? `Now ${severity}` : change === 'opened' ? capitalised(severity) : `Still ${severity}`;
}

/** One whose time is up has no ending until a scan loop comes round. */
export function describeEnding({ owner, request, ending = 'expired' }: Hold): string {
  return `The hold by ${owner}${request ? ` for ${request.name}` : ''} ${HOLD_ENDINGS[ending]}.`;
}

export function capped(lines: readonly string[]): string[] {
  if (lines.length <= MOST_LINES) return [...lines];
  return [...lines.slice(0, MOST_LINES - 1), `… and ${lines.length - MOST_LINES + 1} more`];
}

export function serviceOf({
  provider,
  id,
  name,
  labels = [],
}: ServiceRef & Pick<ServiceReport, 'name' | 'labels'>): NonNullable<Message['service']> {
  return { provider, id, name, labels };
}

export function pageOf({ provider, id }: ServiceRef, at?: number): string {
  return `/services/${provider}/${encodeURIComponent(id)}${at === undefined ? '' : `?at=${at}`}`;
}
