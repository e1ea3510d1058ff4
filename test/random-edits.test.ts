// The benchmark's soak, in short.
import { expect, test } from 'vitest';
import { Referee } from '../bench/rig/referee.ts';
import { createAkamaiSimulator } from '../mocks/akamai/simulator.ts';
import { createAzureSimulator } from '../mocks/azure/simulator.ts';
import { failureAtRandom, seededRandom } from '../mocks/large/flakiness.ts';
import { Vandal } from '../mocks/large/vandal.ts';
import { environmentOf } from './support/akamai.ts';
import { ARM } from './support/azure.ts';
import { createWorld } from './support/world.ts';

test('with a tenth of all requests failing, no edit is missed and none is invented', async () => {
  const world = await createWorld();
  const { clock, fastly, store } = world;
  const [akamai, azure] = [createAkamaiSimulator({ clock }), createAzureSimulator({ clock })];
  const [random, referee] = [seededRandom(7), new Referee()];
  const vandal = new Vandal({ fastly: fastly.account, akamai: akamai.account, azure: azure.account }, random);
  const cdnOf = ({ url }) => (url.startsWith(ARM) ? azure : url.includes('fastly.invalid') ? fastly : akamai);
  world.writeState(vandal.resources);
  world.restart({
    environment: environmentOf(akamai.credentials, {
      ...{ FASTLY_API_KEY: fastly.token, FASTLY_API_URL: 'https://fastly.invalid' },
      ...{ DRIFTLINE_AZURE_TOKEN: azure.token, DRIFTLINE_AZURE_URL: ARM },
    }),
    transport: { clock, fetch: async (request) => failureAtRandom(0.1, random) ?? cdnOf(request).fetch(request) },
  });

  for (let round = 1; round <= 80 || referee.unseen().length > 0; round++) {
    clock.advance(30_000);
    if (round > 5 && round <= 80) referee.note(vandal.edit(referee.unseen()));
    await world.engine.refresh();
    referee.judge((await store.services.all()).map(({ report }) => report));
  }
  const { failedReads, spells, ...score } = referee.score;
  expect(score).toEqual({ edits: 75, missed: 0, invented: 0 });
  expect(failedReads).toBeGreaterThan(10);
  expect(await store.episodes.since(0)).toHaveLength(spells);
});
