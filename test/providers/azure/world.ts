// The real engine, watching one state and one simulated Front Door profile.
import { createAzureSimulator } from '../../../mocks/azure/simulator.ts';
import { profileResources, resourceOf } from '../../../mocks/azure/terraform.ts';
import { createShop } from '../../../mocks/azure/testing/shop.ts';
import { observed } from '../../oracles/schema.ts';
import { createWorld } from '../../support/world.ts';

export const ARM = 'https://azure.invalid';

export async function createAzureWorld({ settings = {}, build = createShop, observe = undefined, ...options } = {}) {
  const base = await createWorld(options);
  const { clock, restart, writeState } = base;
  const azure = createAzureSimulator({ clock, ...settings });
  const { account } = azure;
  const ids = build(account);
  const service = { provider: 'azure', id: ids.id.toLowerCase() };

  const world = Object.assign(base, {
    azure,
    account,
    ids,
    service,
    restart: (more = {}) =>
      restart({
        environment: { DRIFTLINE_AZURE_TOKEN: azure.token, DRIFTLINE_AZURE_URL: ARM },
        transport: { fetch: observe ? observed(azure.fetch, observe) : azure.fetch, clock, timeoutMs: 500 },
        ...more,
      }),
    resources: () => [...profileResources(account, ids.id), ...(ids.waf ? [resourceOf(account, ids.waf)] : [])],
    /** Writes the state as an apply or a refresh would, with any further resources. */
    record: (...more) => writeState(world.resources(), ...more),
    /** Changes the attributes of the resource that has this id in the state. */
    editResource(id, edit) {
      const state = JSON.parse(world.states[0].text);
      const resource = state.resources.find(
        ({ instances }) => instances[0].attributes.id.toLowerCase() === id.toLowerCase(),
      );
      edit(resource.instances[0].attributes, resource);
      world.states[0].text = JSON.stringify(state);
    },
    prepare: (offer, selection, id = service.id) =>
      world.engine.repairs.prepare({ service: { ...service, id }, offer, selection }, 'ana'),
    /** Prepares and confirms, with the name typed. */
    async repair(offer, selection, id) {
      const prepared = await world.prepare(offer, selection, id);
      return world.confirm(prepared, { typedName: prepared.service.name });
    },
    live: (id) => account.get(id).properties,
    writes: () =>
      azure.requests
        .writes()
        .map(({ method, path }) => `${method} ${path.split('?')[0].split('/').slice(-2).join('/')}`),
  });
  world.restart();
  world.record();
  clock.advance(7_200_000);
  return world;
}

export function references(...ids) {
  return ids.map((id) => ({ id }));
}

export function namesIn(listed) {
  return listed.map(({ id }) => id.split('/').at(-1));
}
