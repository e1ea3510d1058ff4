// What earlier scans add to the hostname rule: which losses are deliberate, and which a refresh has only hidden.

import {
  breaksBehind,
  checkHostnames,
  deliberateIn,
  type HostnameReading,
  hostnameSubject,
  servedIn,
  subjectAt,
  withCheck,
} from '../diff/hostnames.ts';
import { subjectOf } from '../diff/keys.ts';
import type { Break, HostnameCheck, LostHostname, ServiceReport } from '../diff/report.ts';
import { unreadIn } from '../diff/report-queries.ts';
import type { Episode } from './episode.ts';
import { type Tracked, type Tracking, track } from './tracking.ts';

/** As `track`. The hostnames are judged by what became of the differences, so those are tracked first. */
export function trackWithHostnames(
  report: ServiceReport,
  reading: HostnameReading | undefined,
  tracking: Tracking,
): Tracked {
  const tracked = track(report, tracking);
  const before = tracking.previous?.hostnameCheck;
  if (!reading) return before ? { ...tracked, report: { ...tracked.report, hostnameCheck: unread(before) } } : tracked;

  const awaited = awaitedIn(report, reading, tracking.previous);
  const isExcused = excuses(tracked.report, tracking);
  const now = checkHostnames(report, reading, (place, name) => awaited.has(name) || isExcused(place, name));
  const lost = [...now.lost, ...stillLost(tracked.report, reading, now, tracking)];
  const lostNames = new Set(lost.map(({ name }) => name));
  const unknown = now.unknown.filter((name) => !lostNames.has(name));
  const check = { ...now, lost, unknown, awaited: awaited.size > 0 ? [...awaited] : undefined };
  const raised = new Set(tracking.open.flatMap((episode) => hostnameIn(episode) ?? []));
  if (check.lost.length + check.excused.length + raised.size === 0)
    return { ...tracked, report: { ...tracked.report, hostnameCheck: check } };

  const [uncompared, wasLost] = [unreadIn(report), new Set(before?.lost.map(({ name }) => name))];
  const isRaised = ({ name, breaks }: LostHostname): boolean | undefined => {
    if (raised.has(name)) return true;
    // The finding that explained it may only be unread.
    return wasLost.has(name) && breaks.flat().some(({ resource }) => uncompared.has(resource)) ? false : undefined;
  };
  const { report: settled, episodes } = track(withCheck(report, check, isRaised), tracking);
  const [isServed, excused] = [servedIn(reading), new Set(check.excused)];
  const withOutcome = (episode: Episode): Episode => {
    const name = hostnameIn(episode);
    if (name === undefined || episode.outcome !== 'reverted' || isServed(name)) return episode;
    return { ...episode, outcome: excused.has(name) ? 'retired' : 'applied' };
  };
  return { report: settled, episodes: episodes.map(withOutcome) };
}

function hostnameIn({ problem }: Episode): string | undefined {
  return breaksBehind(problem) && problem.path[0];
}

/** Bad news stands until it is disproved. */
function unread(before: HostnameCheck): HostnameCheck {
  return { ...before, served: [], unknown: [...before.served, ...before.unknown] };
}

function expectedIn({ served, unknown, lost }: HostnameCheck): Set<string> {
  return new Set([...served, ...unknown, ...lost.map(({ name }) => name)]);
}

/** A resource that joins a service has no past there to show that its apply failed, but its hostname never served. */
function awaitedIn({ resources }: ServiceReport, reading: HostnameReading, previous?: ServiceReport): Set<string> {
  if (!previous?.hostnameCheck) return new Set();
  const [known, awaited] = [expectedIn(previous.hostnameCheck), new Set(previous.hostnameCheck.awaited)];
  const earlier = new Set(previous.resources.map(({ key }) => key));
  // One that comes with a state of its own is not new: Driftline has only just been shown it.
  const watched = new Set(previous.resources.map(({ stateName }) => stateName));
  const joined = new Set(
    resources.filter(({ key, stateName }) => !earlier.has(key) && watched.has(stateName)).map(({ key }) => key),
  );
  const isServed = servedIn(reading);
  const isAwaited = ({ name, breaks }: HostnameReading['inState'][number]): boolean =>
    awaited.has(name) || (!known.has(name) && breaks.flat().some(({ resource }) => joined.has(resource)));
  return new Set(reading.inState.filter((one) => !isServed(one.name) && isAwaited(one)).map(({ name }) => name));
}

function excuses(
  settled: ServiceReport,
  { states, repairs, previous }: Tracking,
): (place: Break, name: string) => boolean {
  const isDeliberate = deliberateIn(settled, states.values());
  const uncompared = unreadIn(settled);
  const planned = new Set(repairs.flatMap(({ plan }) => plan.aheadOfState.map(({ subject }) => subject)));
  const before = previous?.hostnameCheck;
  const known = before && expectedIn(before);
  // Only comparing can tell whether a hostname that is new to state ever served.
  const awaitsComparison = (place: Break, name: string): boolean =>
    uncompared.has(place.resource) && (planned.has(subjectAt(place)) || known?.has(name) === false);
  return (place, name) => isDeliberate(place) || awaitsComparison(place, name);
}

/** Those that were lost, of which this read says nothing: it failed, or state has let go of them outside an apply. */
function stillLost(
  settled: ServiceReport,
  reading: HostnameReading,
  now: HostnameCheck,
  tracking: Tracking,
): LostHostname[] {
  const judged = new Set([...now.excused, ...now.lost.map(({ name }) => name)]);
  const isServed = servedIn(reading);
  const open = (tracking.previous?.hostnameCheck?.lost ?? []).filter(
    ({ name }) => !judged.has(name) && !isServed(name) && !tracking.accepted.has(hostnameSubject(settled, name)),
  );
  if (open.length === 0) return [];

  const [uncompared, unknown] = [unreadIn(settled), new Set(now.unknown)];
  const present = new Set(settled.resources.map(({ key }) => key));
  const absorbed = new Set(
    settled.resources.flatMap(({ key, absorbed }) => absorbed.map((one) => subjectOf(key, one))),
  );
  const drifted = new Set(tracking.open.filter((one) => hasSettled(one, tracking)).map(({ subject }) => subject));
  return open.flatMap((lost) => {
    const places = lost.breaks.flat();
    if (unknown.has(lost.name) || places.some(({ resource }) => uncompared.has(resource))) return [lost];
    // A refresh drops a resource that is gone, which leaves no difference to absorb.
    const isHidden = (place: Break): boolean =>
      present.has(place.resource) ? absorbed.has(subjectAt(place)) : lost.isAbsorbed || drifted.has(subjectAt(place));
    return places.some(isHidden) ? [{ ...lost, isAbsorbed: true }] : [];
  });
}

/** Whether state was written too late for it to have been an apply under way. A critical one does not say. */
function hasSettled({ severity, provisionalUntil = 0 }: Episode, { now, stateWrittenAt = now }: Tracking): boolean {
  return severity !== 'critical' && Math.min(stateWrittenAt, now) > provisionalUntil;
}
