// What a list or an answer leaves out is not taken for gone.
import { expect, test } from 'vitest';
import { resource } from '../support/review.ts';
import { frontDoor } from './cdns/azure.ts';
import { onEveryCdn } from './contract.ts';

test('a list that leaves out what exists makes it unknown, and not deleted', async () => {
  const world = await frontDoor.createWorld();
  await world.scan();
  world.simulator.faults.on({ path: /\/origins\?/ }).respond(200, { body: { value: [] } });

  const view = await world.scan();

  expect(view.verdicts.health).toBe('unknown');
  expect(view.episodes).toEqual([]);
});

const EMPTY_LISTS = {
  Fastly: [/^\/service\?/, []],
  Akamai: [/\/properties\?/, { properties: { items: [] } }],
  'Front Door': [/\/profiles\?/, { value: [] }],
};

for (const [what, inject] of Object.entries({
  'is refused': ({ faults }) => faults.on({ path: /./ }).respond(403),
  'is empty': ({ faults }, cdn) => faults.on({ path: EMPTY_LISTS[cdn][0] }).respond(200, { body: EMPTY_LISTS[cdn][1] }),
  'works after a restart': () => () => {},
}))
  onEveryCdn(
    `the last service to leave its state stays watched while the listing ${what}`,
    async (createWorld, cdn) => {
      const world = await createWorld();
      await world.scan();
      world.writeState(resource('null_resource', { id: '1' }));
      const left = ({ episodes }) => episodes.filter(({ problem }) => problem.rule === 'service-left-state');
      expect(left(await world.scan())).toHaveLength(1);

      const mend = inject(world.simulator, cdn);
      for (const step of [() => {}, world.restart]) {
        step();
        expect(left(await world.scan()).map(({ outcome }) => outcome)).toEqual([undefined]);
      }

      mend();
      world.destroy();
      world.restart();
      await world.engine.scanner.refresh();
      expect((await world.engine.views.fleet()).services).toEqual([]);
    },
  );
