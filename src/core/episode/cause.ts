// Which recorded event brought a problem about. Where the records leave doubt, there is no answer.

import { unique } from '../collections.ts';
import type { Difference } from '../diff/difference.ts';
import { breaksBehind } from '../diff/hostnames.ts';
import { SECOND } from '../time/clock.ts';
import { narrowed, overlaps } from './changes.ts';
import type { Episode, Problem } from './episode.ts';
import type { ServiceEvent } from './event.ts';

/** A CDN's clock is not ours, and its records drop the fraction of a second. */
export const CLOCK_SLACK_MS = 5 * SECOND;

type Sighted = Pick<Episode, 'resource' | 'problem' | 'cameBetween'>;

export function isAboutVersions({ kind }: Pick<ServiceEvent, 'kind'>): boolean {
  return kind === 'activation' || kind === 'rollback' || kind === 'deactivation';
}

export function servedAfter({ kind, version }: ServiceEvent): string | undefined {
  return kind === 'deactivation' ? undefined : version;
}

/** `events` are oldest first. The answer has no `by` when several people may have done it. */
export function eventBehind(sighted: Sighted, events: readonly ServiceEvent[]): ServiceEvent | undefined {
  // No record speaks of a hostname, only of the place that took it off.
  const [place] = breaksBehind(sighted.problem) ?? [];
  const episode = place
    ? { ...sighted, resource: place.resource, problem: { ...sighted.problem, path: place.path } }
    : sighted;
  if (!episode.cameBetween) return undefined;
  const { from = 0, to } = episode.cameBetween;
  const among = (start: number, end: number): ServiceEvent | undefined => {
    const candidates = events.filter(({ at }) => at >= start && at <= end);
    return switchBehind(episode, candidates.filter(isAboutVersions)) ?? editBehind(episode, candidates);
  };
  return among(from, Math.max(from, to - 1)) ?? among(from, to) ?? among(from - CLOCK_SLACK_MS, to + CLOCK_SLACK_MS);
}

/** Whether an activation gave the problem's place the value that the problem has. */
export function brought({ changes = [] }: ServiceEvent, resource: string, problem: Problem): boolean {
  const gives = (change: Difference): boolean => {
    if (!overlaps(change.path, problem.path)) return false;
    if (problem.type === 'finding') return true;
    const isSamePlace = change.path.length === problem.path.length;
    if (change.kind === 'moved' || problem.kind === 'moved') return isSamePlace && change.kind === problem.kind;
    return !isSamePlace || narrowed({ ...change, state: problem.live }).length === 0;
  };
  // A finding may rest on the values of other resources than its own.
  const covered = (problem.type === 'finding' && problem.covers) || [];
  return changes.some(
    ({ resource: changed, differences }) =>
      (changed === resource && differences.some(gives)) ||
      covered.some((place) => place.resource === changed && differences.some(({ path }) => overlaps(path, place.path))),
  );
}

function switchBehind({ resource, problem, cameBetween }: Sighted, switches: ServiceEvent[]): ServiceEvent | undefined {
  if (problem.type === 'finding') {
    const last = switches.at(-1);
    const isOutage =
      problem.severity === 'critical' && problem.path.length === 0 && problem.rule !== 'resource-missing';
    if (isOutage && last?.kind === 'deactivation') return last;
    // A finding has no value to look for, so only its time can tie it to an activation.
    if (cameBetween?.from === undefined) return undefined;
  }
  // One whose changes were not read may have brought it as well as any before it.
  const last = switches.findLast(
    (event) => event.kind !== 'deactivation' && (!event.changes || brought(event, resource, problem)),
  );
  return last?.changes && last;
}

function editBehind({ resource, problem, cameBetween }: Sighted, events: ServiceEvent[]): ServiceEvent | undefined {
  const edits = events.filter(
    (event) => event.kind === 'edit' && event.resource === resource && overlaps(event.path ?? [], problem.path),
  );
  const last = edits.at(-1);
  // What was there at the first read may be older than the records, unless one names its very place.
  if (cameBetween?.from === undefined) return last?.path && last.path.length >= problem.path.length ? last : undefined;
  return last && unique(edits.map(({ by }) => by)).length > 1 ? { ...last, by: undefined } : last;
}
