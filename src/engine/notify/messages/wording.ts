import { describeDifference, formatPath } from '../../../core/diff/difference.ts';
import type { ServiceRef, ServiceReport } from '../../../core/diff/report.ts';
import type { Episode, Problem } from '../../../core/episode/episode.ts';
import type { Hold, HoldEnding } from '../../../core/episode/hold.ts';
import type { Change, Message } from '../../../core/episode/notification.ts';

const MOST_LINES = 10;
const IP_ADDRESS = /^!?(\d{1,3}(\.\d{1,3}){3}|[\da-f]*:[\da-f]*:[\da-f:.]*)(\/\d+)?$/i;

const OUTCOMES: Record<NonNullable<Change['outcome']>, string> = {
  repaired: 'Repaired',
  reverted: 'Reverted',
  applied: 'Applied',
  accepted: 'Accepted',
  retired: 'Retired',
  standby: 'Made standby',
};

const HOLD_ENDINGS: Record<HoldEnding, string> = {
  expired: 'expired',
  changed: 'ended because a held value changed',
  resolved: 'ended because nothing that it held is open',
  released: 'was released',
};

export function describeEpisode({ problem, absorbed, absorbedAt }: Episode, hasValues: boolean): string {
  const text = describeProblem(problem, hasValues);
  return absorbed && absorbedAt !== undefined ? `${text} (absorbed into state)` : text;
}

/** Secrets were masked on the way in, so these words cannot hold one. */
export function describeProblem(problem: Problem, hasValues: boolean): string {
  if (!hasValues) return withoutValues(problem);
  return problem.type === 'finding' ? problem.title : describeDifference(problem);
}

/** A finding's title can quote a value, so its rule speaks for it. */
function withoutValues(problem: Problem): string {
  // A set's member and an ACL's entry are keyed by their value.
  const isMember =
    problem.type === 'difference' &&
    problem.kind !== 'changed' &&
    problem.path.at(-1) === (problem.state ?? problem.live);
  const names = isMember ? problem.path.with(-1, '…') : problem.path;
  const path = formatPath(names.map((name) => (IP_ADDRESS.test(name) ? '…' : name)));
  if (problem.type === 'difference') return `${path}: ${problem.kind}`;
  const rule = capitalised(problem.rule.replace(/^.*\//, '').replaceAll('-', ' '));
  return path ? `${rule} (${path})` : rule;
}

export function describeChange({ change, severity, problem, address, author, outcome, endedBy }: Change): string {
  if (outcome) return `${OUTCOMES[outcome]}${endedBy ? ` by ${endedBy}` : ''}: ${problem}`;
  const lead =
    change === 'worse' ? `Now ${severity}` : change === 'opened' ? capitalised(severity) : `Still ${severity}`;
  return `${lead}: ${problem} · ${author ? `by ${author}` : 'author unknown'} · ${address}`;
}

/** One whose time is up has no ending until a scan loop comes round. */
export function describeEnding({ owner, ending = 'expired' }: Hold): string {
  return `The hold by ${owner} ${HOLD_ENDINGS[ending]}.`;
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

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
