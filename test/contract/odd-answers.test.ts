import { expect } from 'vitest';
import { onEveryCdn } from './contract.ts';

onEveryCdn('an answer of another shape names the call and the field, and no value', async (createWorld) => {
  const world = await createWorld();
  world.simulator.faults.on({ path: /./ }).respond(200, { body: '{"planted":"planted"}' });
  const { unknownReason } = await world.scan();
  expect(unknownReason).toMatch(/\(GET \/[\w*/.-]+\), .* does not understand: .+ was expected/);
  expect(unknownReason).not.toMatch(/planted|address|URL|host\b/);
});

onEveryCdn("a 404 that is not the CDN's own deletes nothing, and points at the address", async (createWorld) => {
  const world = await createWorld();
  await world.scan();
  world.simulator.faults.on({ path: /./ }).respond(404, { body: '<h1>Not found</h1>' });
  const { statuses, unknownReason } = await world.scan();
  expect(new Set(statuses)).toEqual(new Set(['unknown']));
  expect(unknownReason).toMatch(/HTTP 404.* any proxy on the way/);
});
