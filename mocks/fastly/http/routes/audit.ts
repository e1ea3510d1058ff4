import { found } from '../../errors.ts';
import { CUSTOMER_ID, canReach, FASTLY_ADMIN_ID } from '../../identity.ts';
import type { AuditEvent } from '../../model.ts';
import { timestamp } from '../../store.ts';
import type { Call } from '../call.ts';
import { pageOf, positiveParam } from '../paging.ts';
import type { Routes } from '../router.ts';

const CALLER_IP = '192.0.2.1';

const age = (event: AuditEvent, time: string): number => Date.parse(time) - Date.parse(event.createdAt);

const EVENT_FILTERS = new Map<string, (event: AuditEvent, wanted: string) => boolean>([
  ['filter[service_id]', (event, id) => event.serviceId === id],
  ['filter[event_type]', (event, type) => event.type === type],
  ['filter[user_id]', (event, id) => event.userId === id],
  ['filter[token_id]', (event, id) => event.tokenId === id],
  ['filter[created_at][gt]', (event, time) => age(event, time) < 0],
  ['filter[created_at][gte]', (event, time) => age(event, time) <= 0],
  ['filter[created_at][lt]', (event, time) => age(event, time) > 0],
  ['filter[created_at][lte]', (event, time) => age(event, time) >= 0],
]);

/** Who did what: events, and the users and tokens that they name. */
export const auditRoutes: Routes = {
  'GET /events': (call) => {
    const { url } = call;
    const query = [...url.searchParams];
    const events = visibleEvents(call).filter((event) =>
      query.every(([key, wanted]) => EVENT_FILTERS.get(key)?.(event, wanted) ?? true),
    );
    if (url.searchParams.get('sort') === '-created_at') events.reverse();
    const page = pageOf(events, url, 'page[number]', positiveParam(url, 'page[size]', 20));
    return {
      data: page.items.map(eventView),
      links: page.links,
      meta: { record_count: events.length, current_page: page.number, total_pages: page.count, per_page: page.size },
    };
  },

  'GET /events/:id': (call) => {
    const event = visibleEvents(call).find(({ id }) => id === call.param('id'));
    return { data: eventView(found(event, 'event', call.param('id'))) };
  },

  'GET /user/:id': ({ identities, param }) => ({
    ...found(identities.userById(param('id')), 'user', param('id')),
    customer_id: CUSTOMER_ID,
    role: 'engineer',
  }),

  'GET /tokens/self': ({ ctx, token }) => ({
    id: token.tokenId,
    name: 'API token',
    user_id: token.userId,
    customer_id: CUSTOMER_ID,
    scope: token.scope,
    scopes: [token.scope],
    services: token.services,
    service_id: token.services[0] ?? null,
    created_at: timestamp(token.createdAt),
    last_used_at: ctx.now,
    expires_at: token.expiresAt === null ? null : timestamp(token.expiresAt),
    sudo_expires_at: null,
    ip: CALLER_IP,
    user_agent: '',
  }),
};

function visibleEvents({ ctx, token }: Call): AuditEvent[] {
  return ctx.data.events.filter(({ serviceId }) => canReach(token, serviceId));
}

function eventView(event: AuditEvent): object {
  return {
    id: event.id,
    type: 'event',
    attributes: {
      event_type: event.type,
      description: event.description,
      metadata: event.metadata,
      service_id: event.serviceId,
      user_id: event.userId,
      token_id: event.tokenId,
      customer_id: CUSTOMER_ID,
      created_at: event.createdAt,
      ip: CALLER_IP,
      admin: event.userId === FASTLY_ADMIN_ID,
    },
  };
}
