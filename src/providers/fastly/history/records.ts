import { z } from 'zod';
import type { ServiceEvent } from '../../../core/episode/event.ts';
import { Failure } from '../../../core/failure.ts';
import { MINUTE, SECOND } from '../../../core/time/clock.ts';
import { withNotes } from '../../kit/read/authors-notes.ts';
import type { ReadCache, Slot } from '../../kit/read/cache.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService, Records } from '../../provider.ts';
import { FastlyClient } from '../api/client.ts';
import type { Event, Service } from '../api/schemas.ts';
import { platformOf } from '../kinds/index.ts';
import { EVENT_LAG_MS } from '../read/last-served.ts';
import { label, lastChange, listingStamp, lockedVersions, recordedBy } from '../read/versions.ts';
import { readAuthors } from './authors.ts';
import { readEventLog } from './event-log.ts';
import { notesOf } from './notes.ts';
import { provenSince, reconcile, recordedSwitches, Switch } from './switches.ts';

/** How long an event is waited for, once the version list has shown its effect. */
const LONGEST_LAG_MS = 10 * MINUTE;
const TOLD_KEPT = 200;

/** Since when a service's events have been behind, or out of reach for a passing reason. */
function waitingSince(cache: ReadCache, id: string): Slot<number> {
  return cache.slot(`wait for the events of ${id}`);
}

/** While events are waited for, it also moves by itself: at doubling intervals, and then at even ones. */
export function historyStamp({ cache, clock }: ReadContext, service: Service): string {
  const since = waitingSince(cache, service.id).get();
  if (since === undefined) return listingStamp(service);
  const waited = clock.now() - since;
  const round = waited < LONGEST_LAG_MS ? Math.log2(1 + waited / SECOND) : waited / LONGEST_LAG_MS;
  return `${listingStamp(service)} ${Math.floor(round)}`;
}

export async function records(
  context: ReadContext,
  { id, resources }: ManagedService,
  since: number,
): Promise<Records> {
  const { cache, clock } = context;
  const client = new FastlyClient(context.http);
  const service = (await client.service(id)) ?? (await client.serviceFromDetails(id));
  if (!service) throw new Failure('This Fastly account has no service with its id, so it has no history to read.');
  const main = resources.find(platformOf);
  const { fault, isPassing, ...log } = await readEventLog(client, id, since);

  // The latest switch, and those first seen in the version list, so that none is told under two ids.
  const told = cache.stored(id, 'switches told', z.array(Switch));
  const switches = reconcile(recordedSwitches(log.activations, log.deactivations), (await told.get()) ?? []);
  const proven = provenSince(switches.at(-1), service, recordedBy(main));
  if (proven) switches.push(proven);
  await told.set(switches.filter((one) => one.after !== undefined || one === switches.at(-1)).slice(-TOLD_KEPT));
  const isWaiting = fault ? isPassing : isBehind(service, switches, log.updates, clock.now());
  const waiting = waitingSince(cache, id);
  waiting.set(isWaiting ? (waiting.get() ?? clock.now()) : undefined);

  const lastBefore = switches.findLastIndex(({ at }) => at < since);
  const shown = switches.slice(Math.max(0, lastBefore));
  const updates = log.updates.filter(({ created_at }) => created_at >= since);
  const { areNamed, nameOf } = await readAuthors(context, [...shown.flatMap(({ actor }) => actor ?? []), ...updates]);
  const events = [
    ...shown.map((one) => ({ ...switchEvent(one), by: nameOf(one.actor) })),
    ...updates.flatMap((update) => editEvents(update, main?.key).map((edit) => ({ ...edit, by: nameOf(update) }))),
  ];
  const notes = [
    fault && `Without Fastly's events, authors are unknown and only what the version list proves is shown. ${fault}`,
    log.isCut && 'Fastly has more events than Driftline reads, so the oldest are left out.',
    !areNamed && 'Some authors are shown by user ID, because Fastly did not give the token their names.',
  ];
  return {
    events: withNotes(
      events.sort((a, b) => a.at - b.at),
      notesOf(service, main, context.mask),
    ),
    versions: lockedVersions(service)
      .sort((a, b) => b.number - a.number)
      .map(({ number }) => label(number)),
    notes: notes.filter((note) => typeof note === 'string'),
  };
}

function isBehind(service: Service, switches: readonly Switch[], updates: readonly Event[], now: number): boolean {
  const [last, changedAt] = [switches.at(-1), lastChange(service)];
  if (now - changedAt > LONGEST_LAG_MS) return false;
  const recordedAt = Math.max(last?.at ?? 0, updates.at(-1)?.created_at ?? 0);
  return (last !== undefined && !last.actor) || changedAt > recordedAt + EVENT_LAG_MS;
}

function switchEvent({ id, at, isOn, version, from = 0 }: Switch): ServiceEvent {
  const event = { id, at, version: label(version) };
  const name = event.version ?? 'a version';
  if (!isOn) return { ...event, kind: 'deactivation', summary: `Deactivated ${name}` };
  return version !== undefined && version < from
    ? { ...event, kind: 'rollback', summary: `Rolled back to ${name}` }
    : { ...event, kind: 'activation', summary: `Activated ${name}` };
}

function editEvents({ id, created_at: at, changed }: Event, resource: string | undefined): ServiceEvent[] {
  if (changed.length === 0) return [{ id, at, kind: 'edit', summary: 'Updated the service' }];
  return changed.map((field) => ({
    id: `${id}-${field}`,
    at,
    kind: 'edit',
    summary: `Changed the service's ${field}`,
    ...(resource && { resource, path: [field] }),
  }));
}
