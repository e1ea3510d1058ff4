import { describe, expect, test } from 'vitest';
import { describeDifference } from '../../src/core/diff/difference.ts';
import { createMask } from '../../src/core/secrets/mask.ts';
import { extractSightings } from '../../src/engine/reported/extract-sightings.ts';
import { readDocument } from '../../src/iac/read-document.ts';
import { CORPUS, corpusJson } from '../support/files.ts';
import { planOf } from '../support/reported.ts';
import { bytesOf } from '../support/review.ts';

/** With no provider, no type is read, and so real plans of any type serve. */
async function sightingsIn(plan) {
  const extraction = { stateName: 'plan', providers: [], mask: createMask(new Uint8Array(32)), keys: {} };
  return (await extractSightings(await readDocument(bytesOf(plan), {}), extraction, ['*'])).sightings;
}

const driftIn = async (plan) =>
  (await sightingsIn(plan)).flatMap(({ refresh }) => refresh?.drift.map(describeDifference) ?? []);

test.for([
  ['null and empty', { a: null, b: null, c: null, d: null, e: null }, { a: '', b: [], c: {}, d: 0, e: false }],
  ['an empty block', { a: [] }, { a: [{ b: null, c: false }] }],
  ['order', { a: ['x', 'y'], b: [{ c: 1 }, { c: 2 }] }, { a: ['y', 'x'], b: [{ c: 2 }, { c: 1 }] }],
  ['JSON in a text', { a: '{"b": 1, "c": [2]}' }, { a: '{\n"c":[2],"b":1,"d":null}' }],
  [
    'a heredoc and an ARM id',
    { a: 'x\n', b: '/subscriptions/1/resourceGroups/A' },
    { a: 'x', b: '/subscriptions/1/resourcegroups/a' },
  ],
])('%s is no drift', async ([, state, live]) => {
  expect(await driftIn(planOf([{ state, live, code: live }]))).toEqual([]);
});

test.for([
  [{ weight: 5, on: true }, { weight: 0, on: false }, ['on: true → false', 'weight: 5 → 0']],
  [
    {
      t: [
        { name: 'a', w: 1 },
        { name: 'b', w: 2 },
      ],
    },
    {
      t: [
        { name: 'b', w: 0 },
        { name: 'a', w: 1 },
      ],
    },
    ['t › b › w: 2 → 0'],
  ],
  [{ t: [{ w: 1 }, { w: 2 }, { w: 3 }] }, { t: [{ w: 2 }, { w: 3 }] }, ['t › #1: removed']],
  [{ t: [{ w: 1 }] }, { t: [{ w: 2 }] }, ['t › w: 1 → 2']],
  [{ rules: '{"a":{"b":"x"}}' }, { rules: '{"a":{"b":"y"}}' }, ['rules › a › b: "x" → "y"']],
  [{ ips: ['a'] }, { ips: ['a', 'b'] }, ['ips: ["a"] → ["a","b"]']],
])('one edit is one difference: %j', async ([state, live, expected]) => {
  expect(await driftIn(planOf([{ state, live }]))).toEqual(expected);
});

test('what the code has no say in is listed, and is no drift', async () => {
  const live = { ttl: 1, last_seen: 'b' };
  const [{ refresh }] = await sightingsIn(
    planOf([{ state: { ttl: 1, last_seen: 'a' }, live, code: live, computed: ['last_seen'] }]),
  );
  expect(refresh).toMatchObject({ drift: [], computed: [{ path: ['last_seen'] }] });
});

test.for([
  ['a marked value', (it) => ({ note: it }), { note: true }],
  ['a marked set', (it) => ({ t: [{ name: it, w: 1 }] }), { t: true }],
  ['a marked key of one element', (it) => ({ t: [{ name: 'a' }, { name: it }] }), { t: [{ name: true }, {}] }],
  ['a resource that is marked whole', (it) => ({ note: it }), true],
  ['a name that says so', (it) => ({ client_secret: it })],
  ['a block whose name says so', (it) => ({ credentials: [{ user: it }] })],
  ['a name inside JSON', (it) => ({ rules: JSON.stringify({ options: [{ password: it }] }) })],
  ['a name beside the value', (it) => ({ variable: [{ name: 'API_TOKEN', value: it }] })],
  ['a header', (it) => ({ liveness_test: [{ http_header: [{ name: 'X-From', value: it }] }] })],
  ['a map of headers', (it) => ({ headers: { 'X-From': it } })],
  ['a list of headers', (it) => ({ headers: [`X-From: ${it}`] })],
  ['a URL', (it) => ({ url: `https://ana:${it}@example.com/` })],
])('%s is masked, and still differs', async ([, make, sensitive]) => {
  const [state, live] = [make('hidden-one'), make('hidden-two')];
  const sightings = await sightingsIn(
    planOf([
      { state, live, sensitive },
      { name: 'new', state: {}, live, code: {}, sensitive },
    ]),
  );
  expect(sightings.map(({ refresh }) => refresh.drift.length)).toEqual([1, 1]);
  expect(JSON.stringify(sightings)).not.toContain('hidden');
});

describe.skipIf(!CORPUS)('real plans', () => {
  test.for([
    'azure/real-provider/plan.refresh-only.no-drift.json',
    'azure/real-provider/plan.refresh-only.cosmetic.json',
    'azure/real-provider/plan.refresh-only.order.json',
    'azure/real-provider/hazards/disable-default-no-domains.plan.json',
    'cloudfront/real-provider/plan.refresh-only.no-drift.json',
    'cloudfront/real-provider/plan.refresh-only.cosmetic.json',
    'cloudfront/real-provider/plans/no-change.safe.json',
    'cloudfront/real-provider/plans/everyday.safe.json',
    'fastly/real-provider/estate/plans/kv-store-replaced.plan.json',
    'fastly/real-provider/estate/plans/product-block-removed.plan.json',
  ])('%s has no drift', async (path) => {
    expect(await driftIn(corpusJson(path))).toEqual([]);
  });

  test.for([
    ['cloudfront/real-provider/plan.refresh-only.disabled.json', 'enabled: true → false'],
    ['azure/real-provider/plan.normal.drifted.json', 'mode: "Prevention" → "Detection"'],
    ['fastly/real-provider/rich-drifted/plan.json', 'default_ttl: 120 → 3600'],
  ])('%s shows its edit', async ([path, edit]) => {
    const drift = await driftIn(corpusJson(path));
    expect(drift).toContain(edit);
    expect(drift.join()).not.toMatch(/etag|expiration_date|validation_token|last_modified|ratelimiter_id/);
  });
});
