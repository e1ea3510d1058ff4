// Fastly's recorded answers for stores, alerts and access, through the code that reads them.
import { describe, expect, test } from 'vitest';
import { isAllowed } from '../../src/http/allow-list.ts';
import { ALERTING } from '../../src/providers/fastly/alerts/index.ts';
import { AUTHORIZATIONS } from '../../src/providers/fastly/authorizations/index.ts';
import { STORES } from '../../src/providers/fastly/stores/index.ts';
import { CORPUS } from '../support/files.ts';
import { resource } from '../support/review.ts';
import { createWorld } from '../support/world.ts';
import { recordings } from './fastly.ts';

const asMap = (list, key, value) => Object.fromEntries(list.map((one) => [one[key], one[value]]));
const named = ({ id, name }) => ({ id, name });

/** By type: where its objects are, and what the provider would write to state of one. */
const TYPES = {
  fastly_kvstore: ['/resources/stores/kv', named],
  fastly_secretstore: ['/resources/stores/secret', named],
  fastly_configstore: ['/resources/stores/config', named],
  fastly_compute_acl: ['/resources/acls', named],
  fastly_alert: [
    '/alerts/definitions',
    ({ object, created_at, updated_at, dimensions, evaluation_strategy, ...fields }) => ({
      ...fields,
      dimensions: [{ origins: [], ...dimensions }],
      evaluation_strategy: [{ ignore_below: 0, ...evaluation_strategy }],
    }),
  ],
  fastly_integration: [
    '/notifications/integrations',
    ({ id, name, description, type, config }) => ({ id, name, description, type, config: config ?? {} }),
  ],
  fastly_service_authorization: [
    '/service-authorizations',
    ({ id, attributes: { permission }, relationships: { service, user } }) => ({
      ...{ id, permission, service_id: service.data.id, user_id: user.data.id },
    }),
  ],
};

const ALLOWED = [STORES, ALERTING, AUTHORIZATIONS].flatMap(({ endpoint }) => endpoint.allowList);

function readsOf(pattern) {
  return recordings()
    .map((exchange) => ({ ...exchange, path: new URL(exchange.url).pathname }))
    .filter(({ method, status, path }) => method === 'GET' && status === 200 && pattern.test(path))
    .filter(({ path }) => isAllowed(ALLOWED, 'GET', path.split('/').slice(1)));
}

/** The simulator has none of these objects, so one is in sync only if the recorded answer was read. */
async function expectInSync(path, body, resources) {
  const world = await createWorld();
  world.fastly.faults.on({ path: new RegExp(`^${path}(\\?|$)`) }).respond(200, { body });
  // A finding is confirmed by a direct read.
  for (const one of /^\/(alerts|notifications)/.test(path) ? (body.data ?? []) : [])
    world.fastly.faults.on({ path: new RegExp(`^${path}/${one.id}`) }).respond(200, { body: one });
  world.writeState(resources);
  await world.engine.scanner.refresh();
  const reports = (await world.store.services.all()).flatMap(({ report }) => report.resources);
  expect(reports.map(({ status, reason }) => reason ?? status)).toEqual(resources.map(() => 'in-sync'));
  expect(reports.flatMap(({ notCompared }) => notCompared)).toEqual([]);
}

describe.skipIf(!CORPUS)("Fastly's recordings", () => {
  test.each(Object.entries(TYPES))(
    'of %s match the state that the provider would write',
    async (type, [at, stateOf]) => {
      let count = 0;
      for (const { path, body } of readsOf(new RegExp(`^${at}(/\\w+)?$`))) {
        const objects = [body.data ?? body].flat();
        if (objects.length === 0 || body.meta?.next_cursor) continue;
        count += objects.length;
        await expectInSync(
          path,
          body,
          objects.map((one, n) => resource(type, stateOf(one), `r${n}`)),
        );
      }
      expect(count).toBeGreaterThan(0);
    },
  );

  test('of entries do too', async () => {
    const [acl] = readsOf(/acls\/\w+\/entries$/).filter(({ url }) => !url.includes('?'));
    const [store] = readsOf(/config\/\w+\/items$/).filter(({ body }) => body.length > 0);
    await expectInSync(acl.path, acl.body, [
      resource('fastly_compute_acl_entries', {
        ...{ id: 'a/entries', compute_acl_id: acl.path.split('/')[3], manage_entries: true },
        entries: asMap(acl.body.entries, 'prefix', 'action'),
      }),
    ]);
    await expectInSync(store.path, store.body, [
      resource('fastly_configstore_entries', {
        ...{ id: 's/entries', store_id: store.path.split('/')[4], manage_entries: true },
        entries: asMap(store.body, 'item_key', 'item_value'),
      }),
    ]);
  });
});
