// Who changed what, from the account's event log. An event counts only if it names the object's id.

import { z } from 'zod';
import { groupBy } from '../../../core/collections.ts';
import type { ServiceEvent } from '../../../core/episode/event.ts';
import { explain } from '../../../core/failure.ts';
import { own } from '../../../core/value/json.ts';
import { ApiReader } from '../../../http/api-reader.ts';
import { allPages, type PageReader } from '../../../http/paging.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService, Records } from '../../provider.ts';
import { ANSWERS } from '../api/errors.ts';
import { Event } from '../api/schemas.ts';
import { readAuthors } from '../history/authors.ts';
import { splitId } from './api.ts';
import { KINDS } from './kinds.ts';

/** What the log's event types call the objects of each collection. The names of the others are not known. */
const OBJECTS = { workspaces: 'workspace', rules: 'rule', lists: 'list', signals: 'custom_signal' };
const ACTS = { update: 'Changed', delete: 'Deleted' };
const PAGE_SIZE = 100;
const MOST_EVENTS = 500;

const Page = z.object({
  data: z.array(z.looseObject({ attributes: z.looseObject({}) })),
  links: z.object({ next: z.string().nullish() }).nullish(),
});

interface Logged extends Event {
  /** Its description and its metadata, whose layout is not documented. They can hold secrets, and are not kept. */
  words: ReadonlySet<string>;
}

export async function records(context: ReadContext, { resources }: ManagedService, since: number): Promise<Records> {
  const byObject = groupBy(resources, ({ kind }) => own(OBJECTS, own(KINDS, kind)?.collection ?? '') ?? '');
  const notes = new Set<string>();
  if (byObject.delete(''))
    notes.add('Who changed a threshold, a redaction, a virtual patch or an integration is not known.');
  const found: { logged: Logged; edit: Pick<ServiceEvent, 'resource' | 'summary'> }[] = [];
  for (const [object, ofKind] of byObject)
    for (const [act, verb] of Object.entries(ACTS)) {
      const log = await readLog(`ngwaf.${object}.${act}`, since, context).catch((error): Logged[] => {
        notes.add(`Without Fastly's events, the author of a change is not known. ${explain(error)}`);
        return [];
      });
      if (log.length === MOST_EVENTS)
        notes.add('Fastly has more events than Driftline reads, so the oldest are left out.');
      for (const { key, kind, id } of ofKind)
        for (const logged of log.filter(({ words }) => words.has(splitId(id).object)))
          found.push({ logged, edit: { resource: key, summary: `${verb} the ${own(KINDS, kind)?.noun}` } });
    }
  const { nameOf } = await readAuthors(
    context,
    found.map(({ logged }) => logged),
  );
  const events = found.map(
    ({ logged, edit }): ServiceEvent => ({
      ...edit,
      id: `${logged.id} ${edit.resource}`,
      at: logged.created_at,
      kind: 'edit',
      by: nameOf(logged),
    }),
  );
  return { events: events.sort((a, b) => a.at - b.at), versions: [], notes: [...notes] };
}

function readLog(type: string, since: number, { http }: ReadContext): Promise<Logged[]> {
  const filter = { 'filter[event_type]': type, 'filter[created_at][gte]': new Date(since).toISOString() };
  const page: PageReader<Logged, number> = async (number = 1, what) => {
    const query = { ...filter, sort: '-created_at', 'page[number]': number, 'page[size]': PAGE_SIZE };
    const { data, links } = await new ApiReader(http, ANSWERS).read(what, Page, ['events'], query);
    const items = data.flatMap((raw) => {
      const event = Event.safeParse(raw).data;
      const { description, metadata } = raw.attributes;
      const words = new Set(JSON.stringify([description, metadata]).match(/\w+([.-]+\w+)*/g));
      return event?.event_type === type ? [{ ...event, words }] : [];
    });
    return { items, next: links?.next && items.length > 0 ? number + 1 : undefined };
  };
  return allPages({ label: ANSWERS.label, what: 'list events', page }, MOST_EVENTS);
}
