import { expect, test } from 'vitest';
import { parsePath } from '../../src/core/value/glob.ts';
import { createAkamaiWorld } from '../providers/akamai/world.ts';
import { createAzureWorld } from '../providers/azure/world.ts';
import { createWorld } from '../support/world.ts';

test.each([
  {
    cdn: 'Fastly',
    create: createWorld,
    fields: ['default_ttl', 'backend > w* > weight', 'healthcheck > * > path', 'director > pool > backends > west'],
    mistyped: ['default_tll', 'backend > wets', 'backend > * > wieght', 'default_ttl > more'],
  },
  {
    cdn: 'Akamai',
    create: createAkamaiWorld,
    fields: ['rules > Static content > Images > behaviors > caching > ttl', 'hostnames > www.example.com'],
    mistyped: ['rules > Static contnet', 'hostnames > ww.example.com'],
  },
  {
    cdn: 'Front Door',
    create: createAzureWorld,
    fields: ['weight', 'cache > compression_enabled', 'tags > *'],
    mistyped: ['wieght', 'cache > compression'],
  },
])('a mistyped path on $cdn is told from one at which nothing differs', async ({ create, fields, mistyped }) => {
  const world = await create();
  await world.scan();
  const { paths } = await world.engine.views.unmatched(world.service, {
    paths: [...fields, ...mistyped].map(parsePath),
  });
  expect(paths).toEqual(mistyped.map(parsePath));
});
