import type { AccountRecord } from '../../model.ts';
import { getService } from '../../rules/services.ts';
import { cursorPage } from '../paging.ts';
import { matching, recordRoutes } from '../records.ts';
import type { Routes } from '../router.ts';
import { dates } from '../views.ts';

export const alertRoutes: Routes = recordRoutes({
  path: '/alerts/definitions',
  required: ['name', 'source', 'metric', 'evaluation_strategy'],
  optional: { service_id: '', description: '', dimensions: {}, integration_ids: [] },
  updateMethod: 'PUT',
  check: ({ service_id }, { ctx }) => {
    if (service_id) getService(ctx.data, String(service_id));
  },
  view,
  list: (alerts, { url }) => {
    const { data, meta } = cursorPage(matching(alerts, url, 'name', 'service_id'), url, 100, view);
    return { data, meta: { ...meta, next_cursor: meta.next_cursor ?? '', sort: url.searchParams.get('sort') ?? '' } };
  },
});

function view(alert: AccountRecord): object {
  return { ...dates(alert), ...alert.fields, id: alert.id, object: 'definition' };
}
