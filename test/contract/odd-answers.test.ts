import { expect } from 'vitest';
import { onEveryCdn } from './contract.ts';

onEveryCdn('an answer of another shape names the call and the field, and no value', async (createWorld) => {
  const world = await createWorld();
  world.simulator.faults.on({ path: /./ }).respond(200, { body: '{"planted":"planted"}' });
  const { unknownReason } = await world.scan();
  expect(unknownReason).toMatch(/\(GET \/[\w*/.-]+\), .* does not understand: .+ was expected/);
  expect(unknownReason).not.toMatch(/planted|address|URL|host\b/);
});
