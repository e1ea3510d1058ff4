// Live is state plus a report's differences. So from one scan to the next, it moved by how those two did.

import type { FieldQuery } from '../../api/served.ts';
import { unique } from '../../core/collections.ts';
import type { Difference } from '../../core/diff/difference.ts';
import { skippedFields } from '../../core/diff/difference.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { chained, reversed, withSides } from '../../core/episode/changes.ts';
import type { Observation } from '../../core/episode/episode.ts';
import type { ResourceChange, ServiceEvent } from '../../core/episode/event.ts';
import { isAboutState } from '../../core/episode/event.ts';
import type { Range } from '../../core/time/clock.ts';
import { isSameValue, isWithin, valueAt } from '../../core/value/value.ts';
import { differencesIn, whyNotThroughState } from './comparison.ts';

interface Scanned {
  observation: Observation;
  report: ServiceReport;
}

/** A change to live, between the last scan that saw the earlier value and the first that saw the later. */
export interface Move extends Range {
  /** Nothing else had been seen to move from then on. */
  since: number;
  differences: Difference[];
}

/** The changes at a field or inside it. One to something that holds the field is cut down to it. */
export function changesAt({ resource, path }: FieldQuery, changes: readonly ResourceChange[]): Difference[] {
  const cutDown = (difference: Difference): Difference[] => {
    if (isWithin(difference.path, path)) return [difference];
    if (!isWithin(path, difference.path) || difference.kind === 'moved') return [];
    const [before, after] = [difference.state, difference.live].map((side) =>
      valueAt(side, ...path.slice(difference.path.length)),
    );
    return isSameValue(before, after) ? [] : [withSides({ ...difference, path }, before, after)];
  };
  return changes
    .filter((change) => change.resource === resource)
    .flatMap(({ differences }) => differences.flatMap(cutDown));
}

/** `scans` and `events` are oldest first. */
export function movesBetweenScans(
  field: FieldQuery,
  scans: readonly Scanned[],
  events: readonly ServiceEvent[],
  longestGapMs: number,
): Move[] {
  const only = (changes: readonly ResourceChange[]): ResourceChange[] => [
    { resource: field.resource, address: '', differences: changesAt(field, changes) },
  ];
  const applies = events
    .filter(isAboutState)
    .map(({ at, seenAt = at, changes = [] }) => ({ seenAt, changes: only(changes) }));
  // An apply that live follows leaves the report as it was, and so begins no observation.
  const instants = unique([
    ...scans.map(({ observation }) => observation.from),
    ...applies.map(({ seenAt }) => seenAt),
  ]);
  const stops = instants
    .sort((a, b) => a - b)
    .flatMap((at) => {
      const scan = scans.findLast(({ observation }) => observation.from <= at);
      const isSeen = scan && at <= scan.observation.to + longestGapMs && hasCompared(scan, field);
      return isSeen ? { at, until: scan.observation.to, scan, differences: only(differencesIn(scan.report)) } : [];
    });

  return stops.flatMap((stop, index) => {
    const last = stops[index - 1];
    if (!last) return [];
    const between = applies.filter(({ seenAt }) => last.at < seenAt && seenAt <= stop.at);
    const steps = [...reversed(last.differences), ...between.flatMap(({ changes }) => changes), ...stop.differences];
    const differences = chained(steps)
      .flatMap((change) => change.differences)
      .filter(({ path }) => [last, stop].every(({ scan }) => hasCompared(scan, { ...field, path })));
    const from = Math.max(last.at, Math.min(last.until, stop.at) - longestGapMs);
    return differences.length > 0 ? { since: last.at, from, to: stop.at, differences } : [];
  });
}

function hasCompared(scan: Scanned, { resource, path }: FieldQuery): boolean {
  const { status, notCompared = [] } = scan.report.resources.find(({ key }) => key === resource) ?? {};
  const isRead = status === 'in-sync' || status === 'drifted';
  return (
    isRead &&
    !whyNotThroughState(scan) &&
    !skippedFields({ notCompared }).some((skipped) => isWithin(path, skipped.path))
  );
}
