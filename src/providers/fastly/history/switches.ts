// When a service started or stopped serving a version: from Fastly's events, and else from its version list.
import { z } from 'zod';
import type { Event, Service } from '../api/schemas.ts';
import { EVENT_LAG_MS, isForStaging, likelyLastServed, versionIn } from '../read/last-served.ts';
import { isStaged, lockedVersions, type RecordedVersions } from '../read/versions.ts';

export const Switch = z.object({
  id: z.string(),
  at: z.number(),
  isOn: z.boolean(),
  /** Absent when the event's wording does not name it. */
  version: z.number().optional(),
  /** The version that was served last before it. */
  from: z.number().optional(),
  actor: z.object({ user_id: z.string().nullish(), admin: z.boolean().nullish() }).optional(),
  /** For one that was first seen in the version list: it happened after this instant, and by `at`. */
  after: z.number().optional(),
});
export type Switch = z.infer<typeof Switch>;

/** Both lists are oldest first. Times are whole seconds, so a tie is settled by what was being served. */
export function recordedSwitches(activations: readonly Event[], deactivations: readonly Event[]): Switch[] {
  const [ons, offs] = [switchesIn(activations, true), switchesIn(deactivations, false)];
  const merged: Switch[] = [];
  for (;;) {
    const [on, off, last] = [ons[0], offs[0], merged.at(-1)];
    const endsLast = last?.isOn && last.version === off?.version;
    const isOffNext = off && (!on || off.at < on.at || (off.at === on.at && endsLast));
    const next = (isOffNext ? offs : ons).shift();
    if (!next) return merged;
    merged.push(next);
  }
}

function switchesIn(events: readonly Event[], isOn: boolean): Switch[] {
  const repeats = new Map<string, number>();
  return events
    .filter((event) => !isForStaging(event))
    .map((event) => {
      const { created_at: at, user_id, admin } = event;
      const version = versionIn(event);
      const id = idOf(isOn, version, at);
      const repeat = repeats.get(id) ?? 0;
      repeats.set(id, repeat + 1);
      return { id: repeat === 0 ? id : `${id}-${repeat}`, at, isOn, version, actor: { user_id, admin } };
    });
}

/** Made from what both the events and the version list say, which Fastly's own id is not. */
function idOf(isOn: boolean, version: number | undefined, at: number): string {
  return `${isOn ? 'on' : 'off'}-${version ?? 'unnamed'}-${at}`;
}

/** Joins the events with what was told before. An event for something already told takes its id. */
export function reconcile(recorded: readonly Switch[], told: readonly Switch[]): Switch[] {
  const all = [...recorded];
  const unrecorded: Switch[] = [];
  for (const earlier of told) {
    const distance = ({ at }: Switch): number => Math.abs(at - earlier.at);
    const match =
      all.find(({ id }) => id === earlier.id) ??
      all.filter((one) => couldBe(one, earlier)).sort((a, b) => distance(a) - distance(b))[0];
    if (!match) unrecorded.push(earlier);
    else all[all.indexOf(match)] = { ...earlier, ...match, id: earlier.id, version: match.version ?? earlier.version };
  }
  return [...all, ...unrecorded]
    .sort((a, b) => a.at - b.at)
    .map((one, index, sorted) => ({ ...one, from: one.actor ? (sorted[index - 1]?.version ?? one.from) : one.from }));
}

function couldBe(event: Switch, { isOn, version, at, after }: Switch): boolean {
  if (after === undefined || event.after !== undefined || event.isOn !== isOn) return false;
  if (event.version === undefined) return Math.abs(event.at - at) <= EVENT_LAG_MS;
  return event.version === version && event.at > after && event.at <= at + EVENT_LAG_MS;
}

/** The switch since `last` that the version list proves. A locked version alone proves none: it may never have served. */
export function provenSince(
  last: Switch | undefined,
  service: Service,
  recorded: RecordedVersions,
): Switch | undefined {
  const active = service.versions.find((version) => version.active);
  const wasOn = last ? last.isOn : recorded.active !== undefined;
  const subject = active ?? (wasOn ? likelyLastServed(service, recorded) : undefined);
  // A list that is no newer than the last switch may be a stale read.
  if (!subject || subject.updated_at <= (last?.at ?? 0)) return undefined;

  const { number: version, updated_at: at } = subject;
  const isOn = active !== undefined;
  const isTold = last?.isOn === isOn && (last.version ?? version) === version;
  const proven = { id: idOf(isOn, version, at), at, isOn, version, after: last?.at ?? 0 };
  if (!isTold) return { ...proven, from: last?.version };

  // A new comment also updates the active version, but only an activation updates another one with it.
  const replaced = lockedVersions(service).find(
    (other) => other !== subject && !isStaged(other) && other.updated_at === at,
  );
  return replaced && at > last.at + EVENT_LAG_MS ? { ...proven, from: replaced.number } : undefined;
}
