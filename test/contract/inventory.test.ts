// What an account holds beside the managed services.
import { expect } from 'vitest';
import { onEveryCdn } from './contract.ts';

/** Where the list of services is, and an item of it in a form that no schema expects. */
const ODD_ITEMS = {
  Fastly: [/\/service\?/, (body) => body, { id: 'odd', name: 'stray', versions: 'many' }],
  Akamai: [/\/properties\?/, (body) => body.properties.items, { propertyId: 'prp_9', propertyName: 'stray' }],
  'Front Door': [/\/profiles\?/, (body) => body.value, { id: 7 }],
};

onEveryCdn('what is listed in a form that is not understood stays listed, and says so', async (createWorld, cdn) => {
  const [list, itemsIn, odd] = ODD_ITEMS[cdn];
  const world = await createWorld();
  const fetch = async (request) => {
    const answer = await world.simulator.fetch(request);
    if (!list.test(request.url)) return answer;
    const body = await answer.json();
    itemsIn(body).push(odd);
    return Response.json(body);
  };
  world.restart({ transport: { fetch, clock: world.clock } });

  expect((await world.scan()).verdicts.health).toBe('in-sync');
  const { unmanaged } = await world.engine.views.fleet();
  expect(unmanaged.filter(({ note }) => note)).toMatchObject([
    {
      name: cdn === 'Front Door' ? '1 object with no id' : 'stray',
      serving: 'unknown',
      note: `${cdn} lists it in a form that Driftline does not understand. Please report it.`,
    },
  ]);
  expect((await world.engine.views.imports()).imports).toHaveLength(unmanaged.length - 1);
});

onEveryCdn('a service that state has no id for is unknown, and not deleted', async (createWorld) => {
  const world = await createWorld();
  const [main] = world.resources();
  main.instances[0].attributes.id = '';
  world.writeState(main);
  await world.engine.scanner.refresh();

  const { services } = await world.engine.views.fleet();
  expect(services.map(({ verdicts }) => verdicts)).toMatchObject([{ health: 'unknown', serving: 'unknown' }]);
});
