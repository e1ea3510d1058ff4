import { z } from 'zod';
import type { ServiceEvent } from '../../../core/episode/event.ts';
import { explain, Failure } from '../../../core/failure.ts';
import { type Clock, MINUTE, SECOND } from '../../../core/time/clock.ts';
import { NoAnswer, Throttled } from '../../../http/exchange.ts';
import type { Archive, ManagedService, Records } from '../../provider.ts';
import type { FastlyClient } from '../api/client.ts';
import type { Event, Service } from '../api/schemas.ts';
import { platformOf } from '../kinds/index.ts';
import { EVENT_LAG_MS } from '../read/last-served.ts';
import { label, lastChange, lockedVersions, recordedBy } from '../read/versions.ts';
import { Authors } from './authors.ts';
import { type EventLog, readEventLog } from './event-log.ts';
import { provenSince, reconcile, recordedSwitches, Switch } from './switches.ts';

/** How long an event is waited for, once the version list has shown its effect. */
const LONGEST_LAG_MS = 10 * MINUTE;
const TOLD_KEY = 'switches told';
const TOLD_KEPT = 200;
const NO_EVENTS: EventLog = { activations: [], deactivations: [], updates: [], isCut: false };

/** What Fastly has recorded about an account's services. */
export class Chronicle {
  readonly #clock: Clock;
  readonly #archive: Archive | undefined;
  readonly #authors: Authors;
  /** By service: the latest switch, and those first seen in the version list, so that none is told under two ids. */
  readonly #told = new Map<string, Switch[]>();
  /** By service: since when its events have been behind, or out of reach for a passing reason. */
  readonly #waitingSince = new Map<string, number>();

  constructor(clock: Clock, archive: Archive | undefined) {
    this.#clock = clock;
    this.#archive = archive;
    this.#authors = new Authors(clock);
  }

  /** While events are waited for, it also moves by itself: at doubling intervals, and then at even ones. */
  stamp(service: string, listingStamp: string): string {
    const since = this.#waitingSince.get(service);
    if (since === undefined) return listingStamp;
    const waited = this.#clock.now() - since;
    const round = waited < LONGEST_LAG_MS ? Math.log2(1 + waited / SECOND) : waited / LONGEST_LAG_MS;
    return `${listingStamp} ${Math.floor(round)}`;
  }

  async records({ id, resources }: ManagedService, since: number, client: FastlyClient): Promise<Records> {
    const service = (await client.service(id)) ?? (await client.serviceFromDetails(id));
    if (!service) throw new Failure('This Fastly account has no service with its id, so it has no history to read.');
    const main = resources.find(platformOf);
    const { log, fault, isPassing } = await tryEventLog(client, id, since);

    const switches = reconcile(recordedSwitches(log.activations, log.deactivations), await this.#toldOf(id));
    const proven = provenSince(switches.at(-1), service, recordedBy(main));
    if (proven) switches.push(proven);
    await this.#keep(id, switches);
    this.#wait(id, fault ? isPassing : this.#isBehind(service, switches, log.updates));

    const lastBefore = switches.findLastIndex(({ at }) => at < since);
    const shown = switches.slice(Math.max(0, lastBefore));
    const updates = log.updates.filter(({ created_at }) => created_at >= since);
    const areNamed = await this.#authors.learn([...shown.flatMap(({ actor }) => actor ?? []), ...updates], client);
    const events = [
      ...shown.map((one) => ({ ...switchEvent(one), by: this.#authors.nameOf(one.actor) })),
      ...updates.flatMap((update) =>
        editEvents(update, main?.key).map((edit) => ({ ...edit, by: this.#authors.nameOf(update) })),
      ),
    ];
    const notes = [
      fault && `Without Fastly's events, authors are unknown and only what the version list proves is shown. ${fault}`,
      log.isCut && 'Fastly has more events than Driftline reads, so the oldest are left out.',
      !areNamed && 'Some authors are shown by user ID, because Fastly did not give the token their names.',
    ];
    return {
      events: events.sort((a, b) => a.at - b.at),
      versions: lockedVersions(service)
        .sort((a, b) => b.number - a.number)
        .map(({ number }) => label(number)),
      notes: notes.filter((note) => typeof note === 'string'),
    };
  }

  #isBehind(service: Service, switches: readonly Switch[], updates: readonly Event[]): boolean {
    const [last, changedAt] = [switches.at(-1), lastChange(service)];
    if (this.#clock.now() - changedAt > LONGEST_LAG_MS) return false;
    const recordedAt = Math.max(last?.at ?? 0, updates.at(-1)?.created_at ?? 0);
    return (last !== undefined && !last.actor) || changedAt > recordedAt + EVENT_LAG_MS;
  }

  #wait(service: string, isWaiting: boolean): void {
    const since = this.#waitingSince.get(service) ?? this.#clock.now();
    if (isWaiting) this.#waitingSince.set(service, since);
    else this.#waitingSince.delete(service);
  }

  async #toldOf(id: string): Promise<Switch[]> {
    const kept = this.#told.get(id) ?? (await this.#archive?.get({ provider: 'fastly', id }, TOLD_KEY));
    return z.array(Switch).safeParse(kept).data ?? [];
  }

  async #keep(id: string, switches: readonly Switch[]): Promise<void> {
    const told = switches.filter((one) => one.after !== undefined || one === switches.at(-1)).slice(-TOLD_KEPT);
    this.#told.set(id, told);
    await this.#archive?.put({ provider: 'fastly', id }, TOLD_KEY, told);
  }
}

async function tryEventLog(
  client: FastlyClient,
  service: string,
  since: number,
): Promise<{ log: EventLog; fault?: string; isPassing: boolean }> {
  try {
    return { log: await readEventLog(client, service, since), isPassing: false };
  } catch (error) {
    const isPassing = error instanceof NoAnswer || error instanceof Throttled;
    return { log: NO_EVENTS, fault: explain(error), isPassing };
  }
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
