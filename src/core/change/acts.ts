// One act leaves several records: an apply its activation, a repair its writes, an edit its problems. This joins them.
import { groupBy } from '../collections.ts';
import type { Difference } from '../diff/difference.ts';
import { APPLY_INCOMPLETE } from '../diff/unapplied.ts';
import { brought, CLOCK_SLACK_MS } from '../episode/cause.ts';
import { overlaps } from '../episode/changes.ts';
import { type Cause, type Episode, movedAt } from '../episode/episode.ts';
import { type ActKind, isAboutState, type ServiceEvent } from '../episode/event.ts';
import { LONGEST_APPLY_MS } from '../episode/provisional.ts';
import { mayHaveTakenEffect, type Repair } from '../repair/repair.ts';
import { changesAmong, LONGEST_PAUSE_MS } from './open-changes.ts';
import { asProblem, problemsOfEpisodes } from './problems.ts';

export interface Act {
  kind: ActKind;
  /** Of its records. Any of them finds it again after it has grown. */
  ids: string[];
  /** When it changed live, or else when it was noticed. Oldest first. */
  times: number[];
  /** What the CDN recorded, and what happened to state. */
  events: ServiceEvent[];
  stateEvents: ServiceEvent[];
  /** The problems that it brought. For a refresh, those that it hid. */
  episodes: Episode[];
  repair?: Repair;
}

/** One service's. Events are oldest first. */
export interface Records {
  events: readonly ServiceEvent[];
  episodes: readonly Episode[];
  repairs: readonly Repair[];
}

/** Records this far to either side of an act settle what belongs to it: a run of edits, an apply, and another run. */
export const ACT_REACH_MS = 3 * LONGEST_APPLY_MS;

export function actsIn({ events, episodes, repairs }: Records): Act[] {
  const repaired = repairs.filter(mayHaveTakenEffect).map((repair) => repairAct(repair, events));
  const own = new Set(repaired.flatMap((act) => act.events));
  const live = liveActs(events.filter((event) => !isAboutState(event) && !isOfContents(event) && !own.has(event)));
  const unexplained = explain(episodes, [...live, ...repaired]);
  const acts = events.filter(isAboutState).reduce((all, event) => withStateEvent(all, event, episodes), live);
  const contents = events.filter(isOfContents).map((event) => actOf(event.kind, [event]));
  return [...acts, ...repaired, ...contents, ...driftActs(unexplained, acts)];
}

/** It brings no problem, and is part of no apply. */
function isOfContents({ kind }: ServiceEvent): boolean {
  return kind === 'contents';
}

function actOf(kind: ActKind, events: ServiceEvent[]): Act {
  const [ids, times] = [events.map(({ id }) => id), events.map(({ at }) => at)];
  return { kind, ids, times, events, stateEvents: [], episodes: [] };
}

function repairAct(repair: Repair, events: readonly ServiceEvent[]): Act {
  const act = actOf(
    'repair',
    events.filter((event) => event.repair === repair.id),
  );
  const times = act.times.length > 0 ? act.times : [repair.confirmedAt ?? repair.preparedAt];
  return { ...act, ids: [repair.id], times, repair };
}

/** One person's edits in quick succession are one act. Writes that go on for longer than any apply are a program's. */
function liveActs(events: readonly ServiceEvent[]): Act[] {
  const runs: [ServiceEvent, ...ServiceEvent[]][] = [];
  const latest = new Map<string, ServiceEvent[]>();
  for (const event of events) {
    const editor = event.kind === 'edit' ? event.by : undefined;
    const run = editor === undefined ? undefined : latest.get(editor);
    if (run && event.at - (run.at(-1)?.at ?? 0) <= LONGEST_PAUSE_MS) run.push(event);
    else runs.push([event]);
    if (editor !== undefined && run?.at(-1) !== event) latest.set(editor, runs.at(-1) ?? []);
  }
  return runs.flatMap((run) =>
    (run.at(-1)?.at ?? 0) - run[0].at > LONGEST_APPLY_MS
      ? run.map((event) => actOf(event.kind, [event]))
      : [actOf(run[0].kind, run)],
  );
}

/** Gives each act the episodes that it caused, as the service's page does. Answers with those that have no cause. */
function explain(episodes: readonly Episode[], acts: readonly Act[]): Episode[] {
  const byTime = groupBy(
    acts.flatMap((act) => act.events.map((event) => ({ act, event }))),
    ({ event }) => String(event.at),
  );
  const actBehind = ({ at, by, version }: Cause): Act | undefined => {
    const found = byTime.get(String(at)) ?? [];
    const isSame = ({ event }: { event: ServiceEvent }): boolean =>
      version ? event.version === version : event.kind !== 'activation' && event.by === by;
    return (found.find(isSame) ?? found.at(-1))?.act;
  };
  return [...groupBy(episodes, (one) => String(movedAt(one) ?? one.openedAt)).values()].flatMap((seenTogether) => {
    const bySubject = groupBy(seenTogether, ({ subject }) => subject);
    return changesAmong(problemsOfEpisodes(seenTogether)).changes.flatMap(({ cause, subjects, firstSeenAt = 0 }) => {
      const members = [...new Set(subjects)].flatMap((subject) => bySubject.get(subject) ?? []);
      const known = cause ?? (members[0]?.isReconstructed ? { at: firstSeenAt } : undefined);
      const act = known && actBehind(known);
      if (act) act.episodes = [...act.episodes, ...members];
      return act || members.some((one) => one.cause) ? [] : members;
    });
  });
}

/** An apply takes in what it did to live. */
function withStateEvent(acts: Act[], event: ServiceEvent, episodes: readonly Episode[]): Act[] {
  const parts = event.kind === 'apply' ? partsOf(event, acts) : [];
  const events = parts.flatMap((part) => part.events).sort((a, b) => a.at - b.at);
  const stateEvents = [...parts.flatMap((part) => part.stateEvents), event];
  const hidden = episodes.filter(({ absorbedAt }) => absorbedAt !== undefined && isSeenWith(event, absorbedAt));
  const act = {
    ...actOf(event.kind, events.length > 0 ? events : [event]),
    ids: [...events, ...stateEvents].map(({ id }) => id),
    events,
    stateEvents,
    episodes: event.kind === 'refresh' ? hidden : parts.flatMap((part) => part.episodes),
  };
  return [...acts.filter((one) => !parts.includes(one)), act];
}

function partsOf(apply: ServiceEvent, acts: readonly Act[]): Act[] {
  const isRecent = ({ at }: ServiceEvent): boolean =>
    at >= apply.at - LONGEST_APPLY_MS && at <= apply.at + CLOCK_SLACK_MS;
  const recent = acts.filter(({ events, episodes }) => events.some(isRecent) && !episodes.some(wasDrift));
  const made = (event: ServiceEvent, isTaken: boolean): boolean => {
    if (event.kind === 'deactivation') return false;
    if (event.kind === 'edit') return !isTaken && writes(apply, event.resource, event.path ?? []);
    return (apply.changes ?? []).some(({ resource, differences }) =>
      differences.some((one) => namesVersion(one, event) || (!isTaken && brought(event, resource, asProblem(one)))),
    );
  };
  const matching = recent.filter((act) => act.events.some((event) => made(event, act.stateEvents.length > 0)));
  // Where what an activation changed is not known, only its time speaks for it.
  const last =
    matching.at(-1) ??
    recent.findLast(({ kind, events }) => kind === 'activation' && events.every(({ changes }) => !changes?.length));
  if (last?.kind !== 'edit') return last ? [last] : [];
  return matching.filter(({ kind, events }) => kind === 'edit' && events[0]?.by === last.events[0]?.by);
}

/** A difference that an apply brings ends as applied, and one that someone else made is not the apply's. */
function wasDrift({ problem, outcome, absorbedAt }: Episode): boolean {
  return problem.type === 'difference' && (outcome !== 'applied' || absorbedAt !== undefined);
}

function namesVersion({ path, live }: Difference, { version }: ServiceEvent): boolean {
  return path.at(-1) === 'version' && `v${live}` === version;
}

function writes({ changes = [] }: ServiceEvent, resource: string | undefined, path: string[]): boolean {
  return changes.some((change) =>
    change.differences.some((one) =>
      // A resource that has left state can no longer be told in the CDN's log.
      resource === undefined
        ? one.kind === 'removed' && one.path.length === 0
        : change.resource === resource && overlaps(one.path, path),
    ),
  );
}

/** Whether the scan that found this change to state is the one at `instant`. */
function isSeenWith({ at, seenAt = at }: ServiceEvent, instant: number): boolean {
  return at <= instant && instant <= seenAt + CLOCK_SLACK_MS;
}

/** What a scan caught in the middle of an apply, or what an apply left undone, is that apply's. */
function driftActs(episodes: readonly Episode[], acts: readonly Act[]): Act[] {
  const withDifferences = new Set(
    episodes.filter(({ problem }) => problem.type === 'difference').map(({ openedAt }) => openedAt),
  );
  const isOf = (apply: ServiceEvent, { problem, outcome, openedAt, resource }: Episode): boolean => {
    if (problem.type === 'finding')
      return isSeenWith(apply, openedAt) && (problem.rule === APPLY_INCOMPLETE || !withDifferences.has(openedAt));
    const isSoon = apply.at >= openedAt && apply.at <= openedAt + LONGEST_APPLY_MS;
    return outcome === 'applied' && isSoon && writes(apply, resource, problem.path);
  };
  const sightings = episodes.flatMap((episode) => {
    const apply = acts.find(
      ({ kind, stateEvents }) => kind === 'apply' && stateEvents.some((one) => isOf(one, episode)),
    );
    apply?.episodes.push(episode);
    return apply ? [] : [episode.openedAt, movedAt(episode) ?? []].flat().map((at) => ({ at, episode }));
  });
  return [...groupBy(sightings, ({ at }) => String(at))].map(([at, seen]) => ({
    ...actOf('drift', []),
    ids: [`seen-${at}`],
    times: [Number(at)],
    episodes: seen.map(({ episode }) => episode),
  }));
}
