import { describe, expect, test } from 'vitest';
import { describeDifference } from '../../src/core/diff/difference.ts';
import { memorySource } from '../../src/sources/memory.ts';
import { briefly, bytesOf, review } from '../support/review.ts';
import { createWorld } from '../support/world.ts';

const UNKNOWN = '04da6b54-80e4-46f7-96ec-b56ff0331ba9';
const PROFILE = '/subscriptions/1/resourceGroups/edge/providers/Microsoft.Cdn/profiles/shop';

function resource(type, name, id, inputs, computed = {}) {
  return {
    urn: `urn:pulumi:prod::edge::${type}::${name}`,
    type,
    custom: true,
    id,
    inputs,
    outputs: { ...inputs, ...computed, id },
  };
}

const step = (op, oldState, inputs, more) => ({
  op,
  urn: oldState.urn,
  oldState,
  newState: op.startsWith('delete')
    ? undefined
    : { urn: oldState.urn, type: oldState.type, custom: true, inputs: { ...oldState.inputs, ...inputs } },
  ...more,
});
const preview = (steps, same = 0) => ({ steps, changeSummary: { same } });
const lines = ({ changes }) => changes.flatMap(({ differences }) => differences.map(describeDifference));

const east = { name: 'east', address: 'east.example.com', weight: 99 };
const service = resource(
  'fastly:index/serviceVcl:ServiceVcl',
  'shop',
  'shop',
  { name: 'shop', activate: true, defaultTtl: 60, backends: [east], dictionaries: [{ name: 'flags' }] },
  {
    activeVersion: 3,
    clonedVersion: 3,
    dictionaries: [{ name: 'flags', dictionaryId: 'd1' }],
    staleIfErrorTtl: 43_200,
  },
);

test('only what the program changes differs, and not what the provider computed', async () => {
  const result = await review(
    preview([step('update', service, { backends: [{ ...east, weight: 9, address: UNKNOWN }] })]),
  );
  expect(lines(result)).toEqual([
    'backend › east › address: "east.example.com" → (known after apply)',
    'backend › east › weight: 99 → 9',
  ]);
  expect(result.verdict).toBe('clear');
});

test('a hidden secret is said to change, and a hidden block is never cleared', async () => {
  const secret = { ...service, inputs: { ...service.inputs, backends: [{ ...east, sslClientKey: '[secret]' }] } };
  const { changes } = await review(preview([step('update', secret, {}, { diffReasons: ['backends'] })]));
  expect(changes[0]).toMatchObject({
    reason: expect.stringContaining('backends'),
    notCompared: [{ path: ['backend', 'east', 'ssl_client_key'] }],
  });
  expect((await review(preview([step('update', service, { backends: '[secret]' })]))).verdict).toBe('incomplete');
});

test('a replacement is one change, and what is retained is only forgotten', async () => {
  const replaced = await review(
    preview(['create-replacement', 'replace', 'delete-replaced'].map((op) => step(op, service))),
  );
  expect([replaced.changes.length, briefly(replaced)]).toEqual([1, ['critical fastly/service-destroyed']]);
  expect((await review(preview([step('delete', service)]))).hazards[0].advice).toContain('pulumi state delete');
  expect(briefly(await review(preview([step('delete', { ...service, retainOnDelete: true })])))).toEqual([]);
});

test('what its refresh found is an outside change', async () => {
  const refreshed = {
    ...service,
    inputs: { ...service.inputs, defaultTtl: 5 },
    outputs: { ...service.outputs, defaultTtl: 5, activeVersion: 4, clonedVersion: 4 },
  };
  const result = await review(preview([step('refresh', service), step('update', refreshed, { defaultTtl: 60 })]));
  expect(result.hazards).toMatchObject([{ rule: 'outside-change-undone', path: ['default_ttl'] }]);
});

test('a preview that failed is errored', async () => {
  const { caveats } = await review({ ...preview([]), diagnostics: [{ severity: 'error' }] });
  expect(caveats).toMatchObject([{ kind: 'errored' }]);
});

describe('Front Door', () => {
  const domainId = (name) => `${PROFILE}/customDomains/${name}`;
  const domain = resource('azure:cdn/frontdoorCustomDomain:FrontdoorCustomDomain', 'api', domainId('api'), {
    hostName: 'api.example.com',
  });
  const route = resource(
    'azure:cdn/frontdoorRoute:FrontdoorRoute',
    'site',
    `${PROFILE}/afdEndpoints/main/routes/site`,
    {
      cdnFrontdoorCustomDomainIds: ['api', 'www'].map(domainId),
      linkToDefaultDomain: false,
    },
  );

  test('Pulumi deletes last, so a valid end state is enough', async () => {
    const unlinked = step('update', route, { cdnFrontdoorCustomDomainIds: [domainId('www')] });
    expect(briefly(await review(preview([unlinked, step('delete', domain)])))).toEqual([]);
  });

  test('what a preview leaves out makes it incomplete, until its stack is given', async () => {
    const partial = preview([step('delete', domain)], 1);
    expect(await review(partial)).toMatchObject({ verdict: 'incomplete', caveats: [{ kind: 'partial' }] });
    const text = JSON.stringify({ version: 3, deployment: { resources: [domain, route] } });
    const whole = await review(partial, { sources: [memorySource('memory', () => [{ name: 'prod.json', text }])] });
    expect([whole.caveats, briefly(whole)]).toEqual([[], ['high azure/deleted-while-referenced']]);
  });
});

test('incident 1: a preview with no changes is stopped when its stack has a service that is off', async () => {
  const world = await createWorld();
  world.account.deactivate('shop');
  world.states[0].text = JSON.stringify({ version: 3, deployment: { resources: [service] } });
  await world.scan();
  const stack = { op: 'same', urn: 'urn:pulumi:prod::edge::pulumi:pulumi:Stack::edge-prod' };
  const { review } = await world.engine.reviews.submit('preview', bytesOf(preview([stack], 2)), 'ci');
  expect(briefly(review)).toEqual(['critical fastly/service-deactivated']);
});

test('a preview that counts changes and lists none is not cleared', async () => {
  expect(await review({ steps: [], changeSummary: { delete: 3 } })).toMatchObject({ verdict: 'incomplete' });
});
