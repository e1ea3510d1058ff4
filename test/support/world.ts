// The real engine on an in-memory store, watching one state and one simulated Fastly account.
import { onTestFinished } from 'vitest';
import { createManualClock } from '../../mocks/clock.ts';
import { createFastlySimulator } from '../../mocks/fastly/simulator.ts';
import { serviceResource, stateDocument } from '../../mocks/fastly/terraform.ts';
import { Engine } from '../../src/engine/engine.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { memorySource } from '../../src/sources/memory.ts';
import { libsqlDialect } from '../../src/store/drivers/libsql.ts';
import { Store } from '../../src/store/store.ts';
import { newDatabase } from './database.ts';

export const EAST = 'API (east)/1';

const ANA = { name: 'ana', role: 'operator' };

export const SHOP = {
  id: 'shop',
  name: 'shop',
  domain: [{ name: 'shop.example.com' }],
  condition: [{ name: 'is/static', type: 'REQUEST', statement: 'req.url ~ "^/static/"' }],
  backend: [
    { name: EAST, address: 'east.example.com', weight: 99 },
    { name: 'west', address: 'west.example.com', weight: 1 },
    { name: 'static', address: 'static.example.com', request_condition: 'is/static' },
  ],
  director: [{ name: 'pool', backends: [EAST, 'west'] }],
  header: [
    { name: 'HSTS', type: 'response', action: 'set', dst: 'http.Strict-Transport-Security', src: '"max-age=60"' },
  ],
  dictionary: [{ name: 'flags', items: { beta: 'on' } }],
  acl: [{ name: 'office', entries: [{ ip: '198.51.100.0', subnet: 24 }] }],
  snippet: [{ name: 'blocklist', type: 'recv', dynamic: true, content: '# empty' }],
  'logging/datadog': [{ name: 'dd', token: 'SECRET-dd-1' }],
};

export async function pushState({ states }, name, bytes, actor) {
  return states.keep(name, await states.read(name, bytes), { name: actor, role: 'operator' });
}

/** `database` is a SQLite file, or a dialect. */
export async function createWorld({
  service = SHOP,
  database = undefined,
  clock = createManualClock(),
  ...engineOptions
} = {}) {
  const fastly = createFastlySimulator({ clock });
  const { account } = fastly;
  account.createService(service);
  const dialect = typeof database === 'string' ? libsqlDialect(database) : database;
  const store = await Store.open(dialect ?? (await newDatabase())());
  const logged = [];
  onTestFinished(async () => {
    if (!database) await world.engine.stop().then(() => store.close());
    if (logged.length > 0) throw logged[0].err;
  });

  const world = {
    clock,
    fastly,
    account,
    store,
    logged,
    states: [{ name: 'prod.tfstate', text: '', lock: undefined }],
    serial: 0,
    service: { provider: 'fastly', id: service.id },
    engine: undefined as Engine,
    /** What the engine was last started with. */
    options: undefined,

    /** Starts another engine on the same store, as after a restart. */
    restart(options = {}) {
      world.options = {
        sources: [memorySource('memory', () => world.states)],
        providers: PROVIDERS,
        environment: { FASTLY_API_KEY: fastly.token, FASTLY_API_URL: 'https://fastly.invalid' },
        transport: { fetch: fastly.fetch, clock, timeoutMs: 500 },
        store,
        digestKey: new Uint8Array(32),
        allowRepairs: true,
        intervalMs: 30_000,
        logger: { error: (details) => logged.push(details) },
        ...engineOptions,
        ...options,
      };
      world.engine = new Engine(world.options);
    },

    useToken: (token) =>
      world.restart({ environment: { FASTLY_API_KEY: token, FASTLY_API_URL: 'https://fastly.invalid' } }),

    /** Writes the state as a refresh would, or with the given resources. */
    writeState(...resources) {
      const all = resources.length > 0 ? resources.flat() : [serviceResource(account, service.id)];
      world.states[0].text = stateDocument(all, { serial: ++world.serial });
    },

    /** Changes the first instance of the first resource in the state. */
    editState(edit) {
      const state = JSON.parse(world.states[0].text);
      const [instance] = state.resources[0].instances;
      edit(instance.attributes, instance);
      world.states[0].text = JSON.stringify(state);
    },

    async scan(id = world.service.id) {
      clock.advance(30_000);
      await world.engine.scanner.refresh();
      return world.view(id);
    },

    /** As the timer does it, which reads less than Refresh. */
    async scanOnTimer(afterMs = 30_000) {
      clock.advance(afterMs);
      await world.engine.perform({
        queue: 'scans',
        connection: PROVIDERS.findIndex(({ name }) => name === world.service.provider),
      });
    },

    async view(id = world.service.id) {
      const view = await world.engine.views.service({ ...world.service, id }, { hours: 24 });
      const { resources } = view.report;
      return {
        ...view,
        statuses: resources.map(({ status }) => status),
        differences: resources.flatMap(({ differences }) => differences),
        paths: resources.flatMap(({ differences }) =>
          differences.map(({ path, kind }) => `${kind} ${path.join(' > ')}`),
        ),
        rules: resources.flatMap(({ findings }) => findings.map(({ rule }) => rule)),
        notCompared: resources.flatMap(({ notCompared }) => notCompared.map(({ path }) => path.join(' > '))),
        offers: view.report.offers.map(({ id }) => id),
        outcomes: view.episodes.map(({ outcome }) => outcome ?? 'open'),
      };
    },

    prepare: (offer) => world.engine.repairs.prepare({ service: { provider: 'fastly', id: service.id }, offer }, 'ana'),

    /** Confirms a repair, and answers with it once it has stopped. */
    async confirm(repair, extra = {}) {
      const stepsDone = repair.journal.filter(({ status }) => status === 'done').length;
      await world.engine.repairs.confirm(repair.id, { fingerprint: repair.fingerprint, stepsDone, ...extra }, ANA);
      await world.engine.idle();
      return world.engine.repairs.get(repair.id);
    },

    writes: () =>
      fastly.requests
        .writes()
        .map(({ method, path }) => `${method} ${decodeURIComponent(path).replace(`/service/${service.id}`, '')}`),
    auditActions: async () => (await world.engine.views.audit()).entries.map(({ action }) => action).reverse(),
  };
  world.restart();
  world.writeState();
  clock.advance(60_000);
  return world;
}
