// A Fastly account on its own, beside the engine, so that a test chooses each priority and counts each call.
import { createMask } from '../../../src/core/secrets/mask.ts';
import { fastly as provider } from '../../../src/providers/fastly/index.ts';
import { createWorld } from '../../support/world.ts';

export async function createFastlyWorld(options = {}) {
  const world = await createWorld(options);
  const { clock, fastly } = world;
  const kept = new Map();
  const archive = {
    get: async ({ id }, key) => JSON.parse(kept.get(`${id} ${key}`) ?? 'null') ?? undefined,
    put: async ({ id }, key, value) => void kept.set(`${id} ${key}`, JSON.stringify(value)),
  };

  const own = {
    kept,
    connection: undefined,
    services: [],

    /** As after a restart: only the archive is left. */
    reconnect() {
      own.connection = provider.connect({
        environment: { FASTLY_API_KEY: fastly.token, FASTLY_API_URL: 'https://fastly.invalid' },
        transport: { fetch: fastly.fetch, clock },
        mask: createMask(new Uint8Array(32)),
        archive,
      });
    },

    /** Takes the services from the state, as an engine with these options hands them to a provider. */
    async readState(engineOptions = {}) {
      const scan = (services) => {
        own.services = services;
        return {
          list: async () => ({ inventory: [] }),
          checkServing: async () => ({}),
          quietCalls: 0,
          assess: async () => undefined,
        };
      };
      world.restart({ ...engineOptions, providers: [{ ...provider, connect: () => ({ scan }) }] });
      await world.engine.scanner.refresh();
    },

    /** One scan, 15 seconds later: its assessments, and the paths that it asked for. */
    async look(priority = 'watch') {
      clock.advance(15_000);
      const assessments = [];
      const calls = await own.callsOf(async () => {
        const scan = own.connection.scan(own.services, priority);
        await scan.list();
        for (const service of own.services) assessments.push(await scan.assess(service));
      });
      const resources = assessments.flatMap(({ report }) => report.resources);
      return { calls, assessments, resources, ...assessments[0] };
    },

    async callsOf(work) {
      fastly.requests.clear();
      await work();
      return fastly.requests.all().map(({ path }) => path.split('?')[0]);
    },
  };
  own.reconnect();
  await own.readState();
  return Object.assign(own, { world, clock, fastly, account: world.account });
}
