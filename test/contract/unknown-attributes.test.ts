// Nothing in state is passed over in silence, even when a provider is newer than Driftline.
import { expect } from 'vitest';
import { planDocument, UNTIL_APPLY } from '../../mocks/shared/plan-document.ts';
import { blockersOf, previewOf, review } from '../support/review.ts';
import { onEveryCdn } from './contract.ts';

/** A type with nested objects: in Terraform, in a path, and in Pulumi with the least that it needs. */
const NESTED = {
  Fastly: {
    type: 'fastly_service_vcl',
    block: 'backend',
    path: 'backend > *',
    token: 'fastly:index/serviceVcl:ServiceVcl',
    properties: (more) => ({ name: 'shop', backends: [{ name: 'a', ...more }] }),
  },
  Akamai: {
    type: 'akamai_property',
    block: 'hostnames',
    path: 'hostnames > *',
    token: 'akamai:index/property:Property',
    properties: (more) => ({ name: 'site', hostnames: [{ cnameFrom: 'a.example.com', ...more }] }),
  },
  'Front Door': {
    type: 'azurerm_cdn_frontdoor_origin_group',
    block: 'load_balancing',
    path: 'load_balancing',
    token: 'azure:cdn/frontdoorOriginGroup:FrontdoorOriginGroup',
    properties: (more) => ({ name: 'pool', loadBalancing: { sampleSize: 4, ...more } }),
  },
};

function withAttributes(world, cdn, outer, inner = {}) {
  const { type, block } = NESTED[cdn];
  const resources = structuredClone(world.resources());
  const [{ attributes }] = resources.find((one) => one.type === type).instances;
  for (const element of attributes[block]) Object.assign(element, inner);
  Object.assign(attributes, outer);
  return resources;
}

onEveryCdn('an attribute that no table knows is listed once, and is no drift', async (createWorld, cdn) => {
  const world = await createWorld();
  const { notCompared: usual } = await world.scan();
  const unset = { a: null, b: '', c: false, d: 0, e: [], f: [{ g: '' }], timeouts: { create: '1h' } };
  world.writeState(withAttributes(world, cdn, { ...unset, next_map: { planted: 'planted' } }, { next_one: 'planted' }));
  const view = await world.scan();

  expect(view.notCompared.toSorted()).toEqual([...usual, `${NESTED[cdn].path} > next_one`, 'next_map'].sort());
  expect(view).toMatchObject({ differences: [], outcomes: [] });
  expect(JSON.stringify(view)).not.toContain('planted');
});

onEveryCdn('a plan that changes such an attribute is not clear', async (createWorld, cdn) => {
  const world = await createWorld();
  const reviewed = (...sides) =>
    review(planDocument(...sides.map((next_one) => withAttributes(world, cdn, {}, { next_one }))));
  for (const [was, becomes] of [
    ['planted', 'planted too'],
    [undefined, 'planted'],
    ['planted', null],
    [true, false],
    [null, false],
    ['planted', UNTIL_APPLY],
  ]) {
    const result = await reviewed(was, becomes);
    expect(result.verdict, `${was} to ${String(becomes)}`).toBe('incomplete');
    expect(blockersOf(result)).toEqual([expect.stringContaining('next_one')]);
    expect(JSON.stringify(result)).not.toContain('planted');
  }
  expect((await reviewed(false, null)).verdict).toBe('clear');
});

onEveryCdn('a plan that leaves it as it is can be clear', async (createWorld, cdn) => {
  const world = await createWorld();
  const sides = ['1h', '2h'].map((create) => withAttributes(world, cdn, { timeouts: { create } }, { next_one: 'on' }));
  expect(await review(planDocument(...sides))).toMatchObject({ verdict: 'clear', changes: [{ action: 'update' }] });
});

onEveryCdn('Pulumi is held to the same, and its own names and bookkeeping are known', async (_, cdn) => {
  const { token: type, properties, path } = NESTED[cdn];
  const side = (nextOne) => ({ ...properties({ nextOne, __defaults: ['x'] }), __meta: nextOne });
  const result = await review(previewOf({ op: 'update', type, id: '1', old: side('a'), inputs: side('b') }));
  expect(result.verdict).not.toBe('clear');
  expect(result.changes[0].notCompared.map((one) => one.path.join(' > '))).toEqual([`${path} > next_one`]);
});
