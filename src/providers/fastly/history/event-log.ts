import type { FastlyClient } from '../api/client.ts';
import type { Event } from '../api/schemas.ts';
import { isForStaging } from '../read/last-served.ts';

const PAGE_SIZE = 100;
const MOST_PAGES = 10;
/** The last one before the range, and the one that says whether that was a rollback. */
const EARLIER_WANTED = 2;

export interface EventLog {
  /** Each list is oldest first. */
  activations: Event[];
  deactivations: Event[];
  updates: Event[];
  /** There were more pages than are read. */
  isCut: boolean;
}

/** Read by type, because one apply can record hundreds of edits to its draft. */
export async function readEventLog(client: FastlyClient, service: string, since: number): Promise<EventLog> {
  const on = await readBackTo(since, client, service, 'version.activate');
  const off = await readBackTo(since, client, service, 'version.deactivate');
  const updated = await readBackTo(since, client, service, 'service.update');
  return {
    activations: on.events,
    deactivations: off.events,
    updates: updated.events,
    isCut: on.isCut || off.isCut || updated.isCut,
  };
}

async function readBackTo(
  since: number,
  client: FastlyClient,
  service: string,
  type: string,
): Promise<{ events: Event[]; isCut: boolean }> {
  // A new event pushes the others down, so the next page can repeat one.
  const byId = new Map<string, Event>();
  for (let number = 1; ; number++) {
    const page = await client.eventPage(service, type, { number, size: PAGE_SIZE });
    for (const event of page.events) byId.set(event.id, event);
    const events = [...byId.values()].reverse();
    const earlier = events.filter((event) => event.created_at < since && !isForStaging(event));
    const isDone = !page.hasNext || earlier.length >= EARLIER_WANTED;
    if (isDone || number === MOST_PAGES) return { events, isCut: !isDone };
  }
}
