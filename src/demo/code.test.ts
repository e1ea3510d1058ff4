import { beforeEach, expect, test } from 'vitest';
import { createManualClock } from '../../mocks/clock.ts';
import { www } from '../../mocks/demo/fleet/websites.ts';
import { addressOf, applyChanged, planService } from '../../mocks/demo/pipeline.ts';
import { createDemoWorld, type DemoWorld } from '../../mocks/demo/world.ts';
import { memoryTree } from '../core/code/memory-tree.ts';
import { loadCode } from '../hcl/trace/load.ts';
import { DEMO_FILES, DEMO_ROOT, evaluated } from './code.ts';

const code = await loadCode(memoryTree(DEMO_FILES), DEMO_ROOT);
let world: DemoWorld;

beforeEach(() => {
  world = createDemoWorld(createManualClock());
  for (const { play } of world.script) play();
});

test('the code declares exactly what prod.tfstate holds', () => {
  const { resources } = JSON.parse(world.team.states.prod.revisions[0].text);
  const held = resources.flatMap((one) =>
    one.instances.map((instance) => addressOf({ ...one, instances: [instance] })),
  );
  expect([...code.instances.keys()].sort()).toEqual(held.sort());
});

test('a plan of the code would undo the drift of the story, and nothing else', () => {
  const plans = [...world.team.services.values()]
    .filter(({ terraform }) => terraform?.state === 'prod')
    .map((service) => [service.declaration.name, planService(world.team, service, evaluated(code)).subjects]);
  expect(Object.fromEntries(plans.filter(([, subjects]) => subjects.length > 0))).toEqual({
    'shop-eu': ['name', 'header Content-Security-Policy'],
    'public-api': ['director api_pool'],
    search: ['backend canary'],
    help: ['snippet language and layout'],
    www: ['snippet normalise requests', 'logging/syslog debug (temporary)', 'default_ttl', 'item /sale'],
  });
});

test('an apply keeps what the code now says, undoes the rest of that service, and leaves the others', async () => {
  const path = 'prod/www.tf';
  const after = await code.withChanges([{ path, after: DEMO_FILES[path].replace('= 3600', '= 60') }]);
  const { id } = www.declaration;

  expect(applyChanged(world.team, evaluated(code), evaluated(after))).toEqual([
    { service: www, undone: ['snippet normalise requests', 'logging/syslog debug (temporary)', 'item /sale'] },
  ]);
  expect(world.team.states.prod.resourcesOf(id)[0].instances[0].attributes).toMatchObject({
    default_ttl: 60,
    logging_syslog: [],
  });
  expect(planService(world.team, www, evaluated(after)).subjects).toEqual([]);
});
