import { badRequest } from '../errors.ts';
import { cursorPage } from '../http/paging.ts';
import { matching, recordRoutes } from '../http/records.ts';
import type { Routes } from '../http/router.ts';
import { dates } from '../http/views.ts';
import type { AccountRecord } from '../model.ts';
import { getRecord, recordsIn } from '../rules/records.ts';
import { getService } from '../rules/services.ts';
import type { Input } from '../schema/fields.ts';

export const ALERTS = '/alerts/definitions';
export const INTEGRATIONS = '/notifications/integrations';
export const ALERT_DEFAULTS = { service_id: '', description: '', dimensions: {}, integration_ids: [] };

const WRITE_ONLY = ['apikey', 'key', 'token', 'url', 'webhook'];

export const alertRoutes: Routes = {
  ...recordRoutes({
    path: ALERTS,
    required: ['name', 'source', 'metric', 'evaluation_strategy'],
    optional: ALERT_DEFAULTS,
    updateMethod: 'PUT',
    check: ({ service_id, evaluation_strategy }, { ctx }) => {
      if (service_id) getService(ctx.data, String(service_id));
      if ((evaluation_strategy as Input).ignore_below === 0) throw badRequest("'ignore_below' must be above 0");
    },
    view: alertView,
    list: (alerts, { url }) => {
      const { data, meta } = cursorPage(matching(alerts, url, 'name', 'service_id'), url, 100, alertView);
      return { data, meta: { ...meta, next_cursor: meta.next_cursor ?? '', sort: url.searchParams.get('sort') ?? '' } };
    },
  }),
  [`GET ${INTEGRATIONS}`]: ({ ctx, url }) => cursorPage(recordsIn(ctx.data, INTEGRATIONS), url, 10, integrationView),
  [`GET ${INTEGRATIONS}/:id`]: ({ ctx, param }) => integrationView(getRecord(ctx.data, INTEGRATIONS, param('id'))),
};

function alertView(alert: AccountRecord): object {
  return { ...dates(alert), ...alert.fields, id: alert.id, object: 'definition' };
}

/** Secret keys are left out, and `config` with them if it has no other. */
function integrationView(integration: AccountRecord): object {
  const { config, ...fields } = integration.fields;
  const shown = Object.entries(config as Input).filter(([key]) => !WRITE_ONLY.includes(key));
  return {
    id: integration.id,
    ...fields,
    ...dates(integration),
    ...(shown.length > 0 && { config: Object.fromEntries(shown) }),
  };
}
