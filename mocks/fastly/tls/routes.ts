// Uploads take real certificates, so only the console makes those objects. The API reads them.
import type { Routes } from '../http/router.ts';
import type { AccountData, AccountRecord } from '../model.ts';
import { getRecord, recordsIn } from '../rules/records.ts';
import { PATHS, page } from './json-api.ts';
import { subscriptionRoutes } from './subscriptions.ts';
import { activationView, certificateView, keyView, mutualView, platformView } from './views.ts';

function reads(path: string, view: (record: AccountRecord, data: AccountData) => object, pageSize = 20): Routes {
  return {
    [`GET ${path}`]: ({ ctx: { data }, url }) =>
      page(recordsIn(data, path), url, (items) => ({ data: items.map((one) => view(one, data)) }), pageSize),
    [`GET ${path}/:id`]: ({ ctx: { data }, param }) => ({ data: view(getRecord(data, path, param('id')), data) }),
  };
}

export const tlsRoutes: Routes = {
  ...subscriptionRoutes,
  ...reads(PATHS.activation, activationView),
  ...reads(PATHS.certificate, certificateView),
  ...reads(PATHS.platform, platformView),
  ...reads(PATHS.key, keyView),
  ...reads(PATHS.mutual, mutualView, 100),
};
