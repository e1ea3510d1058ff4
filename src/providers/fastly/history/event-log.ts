import { explain } from '../../../core/failure.ts';
import { NoAnswer, Throttled } from '../../../http/exchange.ts';
import { pages } from '../../../http/paging.ts';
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
  /** Why none could be read, and whether that is likely to pass. */
  fault?: string;
  isPassing?: boolean;
}

/** Read by type, because one apply can record hundreds of edits to its draft. */
export async function readEventLog(client: FastlyClient, service: string, since: number): Promise<EventLog> {
  try {
    const on = await readBackTo(since, client, service, 'version.activate');
    const off = await readBackTo(since, client, service, 'version.deactivate');
    const updated = await readBackTo(since, client, service, 'service.update');
    const isCut = on.isCut || off.isCut || updated.isCut;
    return { activations: on.events, deactivations: off.events, updates: updated.events, isCut };
  } catch (error) {
    const isPassing = error instanceof NoAnswer || error instanceof Throttled;
    return { activations: [], deactivations: [], updates: [], isCut: false, fault: explain(error), isPassing };
  }
}

async function readBackTo(
  since: number,
  client: FastlyClient,
  service: string,
  type: string,
): Promise<{ events: Event[]; isCut: boolean }> {
  const byId = new Map<string, Event>();
  let [count, isCut] = [0, false];
  for await (const { items, isLast } of pages(client.eventPages(service, type, PAGE_SIZE))) {
    for (const event of items) byId.set(event.id, event);
    const earlier = [...byId.values()].filter((event) => event.created_at < since && !isForStaging(event));
    isCut = !isLast && earlier.length < EARLIER_WANTED;
    if (!isCut || ++count === MOST_PAGES) break;
  }
  return { events: [...byId.values()].reverse(), isCut };
}
