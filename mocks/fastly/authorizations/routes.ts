import { pageOf, positiveParam } from '../http/paging.ts';
import type { Routes } from '../http/router.ts';
import { dates } from '../http/views.ts';
import type { AccountRecord } from '../model.ts';
import { getRecord, recordsIn } from '../rules/records.ts';

export const AUTHORIZATIONS = '/service-authorizations';

export const authorizationRoutes: Routes = {
  [`GET ${AUTHORIZATIONS}`]: ({ ctx, url }) => {
    const all = recordsIn(ctx.data, AUTHORIZATIONS);
    const { items, number, size, count, links } = pageOf(
      all,
      url,
      'page[number]',
      positiveParam(url, 'page[size]', 20),
    );
    const meta = { current_page: number, per_page: size, record_count: all.length, total_pages: count };
    return { data: items.map(view), links, meta };
  },
  [`GET ${AUTHORIZATIONS}/:id`]: ({ ctx, param }) => ({ data: view(getRecord(ctx.data, AUTHORIZATIONS, param('id'))) }),
};

function view(authorization: AccountRecord): object {
  const { permission, service_id, user_id, deleted_at = null } = authorization.fields;
  return {
    id: authorization.id,
    type: 'service_authorization',
    attributes: { ...dates(authorization), deleted_at, permission },
    relationships: {
      service: { data: { id: service_id, type: 'service' } },
      user: { data: { id: user_id, type: 'user' } },
    },
  };
}
