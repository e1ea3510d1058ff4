import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createMask } from '../../../src/core/secrets/mask.ts';
import { RULES } from '../../../src/providers/akamai/tree/field.ts';
import { readRule } from '../../../src/providers/akamai/tree/read.ts';
import { restore } from '../../../src/providers/akamai/tree/restore.ts';
import { CORPUS, corpusJson } from '../../support/files.ts';

const SEEDED = { seed: 20_260_302, numRuns: 300 };
const mask = createMask(new Uint8Array(32));
const compare = (state, live) =>
  RULES.compare(RULES.read({ rules: state }, mask), RULES.read({ rules: live }, mask), ['rules']);
const line = ({ kind, path }) => `${kind} ${path.slice(1).join(' > ')}`;
const lines = (state, live) => compare(state, live).differences.map(line);

const behavior = (name, options = {}) => ({ name, options });
const header = (customHeaderName, headerValue) =>
  behavior('modifyOutgoingResponseHeader', { action: 'ADD', customHeaderName, headerValue });
const rule = (name, behaviors = [], children = [], criteria = []) => ({ name, behaviors, children, criteria });
const path = (...values) => [behavior('path', { matchOperator: 'MATCHES_ONE_OF', values })];

const site = () => ({
  ...rule(
    'default',
    [behavior('cpCode', { value: { id: 1 } }), header('A', '1'), header('B', '2')],
    [
      rule(
        'Offload',
        [behavior('caching', { ttl: '1d' })],
        [
          rule(
            'Images',
            [behavior('caching', { ttl: '7d' }), behavior('prefetch', { enabled: true })],
            [],
            path('/img/*', '/i/*'),
          ),
        ],
      ),
      rule('404', [behavior('failAction', { code: 404 })]),
      rule('Twin', [behavior('caching', { ttl: '1m' })], [], path('/a')),
      rule('Twin', [behavior('caching', { ttl: '2m' })], [], path('/b')),
      rule('behaviors', [behavior('enhancedDebug', { debugKey: 'SECRET-1' })]),
    ],
  ),
  variables: [{ name: 'PMUSER_KEY', value: 'SECRET-2', sensitive: true }],
});

function edited(edit) {
  const tree = site();
  edit(tree, ...tree.children);
  return tree;
}

describe('one edit is one difference, and can be undone', () => {
  test.each([
    ['removed Offload', (root) => root.children.shift()],
    ['added Twin#3', (root) => root.children.unshift(rule('Twin', [behavior('denyAccess')]))],
    ['removed Twin', (root) => root.children.splice(2, 1)],
    [
      'changed Twin#2 > behaviors > caching > ttl',
      (_root, _a, _b, _c, twin) => Object.assign(twin.behaviors[0].options, { ttl: '9m' }),
    ],
    ['moved Offload', (root) => root.children.push(root.children.shift())],
    ['moved Offload > Images', (_root, offload, notFound) => notFound.children.push(offload.children.pop())],
    ['changed Offload > name', (_root, offload) => Object.assign(offload, { name: 'Caching' })],
    ['removed behaviors > modifyOutgoingResponseHeader', (root) => root.behaviors.splice(1, 1)],
    ['moved behaviors > cpCode', (root) => root.behaviors.push(root.behaviors.shift())],
    [
      'changed behaviors > cpCode > value > id',
      (root) => Object.assign(root.behaviors[0].options, { value: { id: 2, name: 'Other' } }),
    ],
    [
      'removed Offload > Images > criteria > path > values > /i/*',
      (_root, offload) => offload.children[0].criteria[0].options.values.pop(),
    ],
    [
      'changed behaviors#2 > behaviors > enhancedDebug > debugKey',
      (root) => Object.assign(root.children[4].behaviors[0].options, { debugKey: 'SECRET-3' }),
    ],
    ['changed variables > PMUSER_KEY > sensitive', (root) => Object.assign(root.variables[0], { sensitive: false })],
    ['changed is_secure', (root) => Object.assign(root, { options: { is_secure: true } })],
  ])('%s', (expected, edit) => {
    const live = edited(edit);
    expect(lines(site(), live)).toEqual([expected]);
    expect(JSON.stringify(compare(site(), live))).not.toContain('SECRET');
    expect(lines(site(), restoreRaw(site(), live, () => true).rules)).toEqual([]);
  });
});

test('rules that gain or lose a parent are not lost', () => {
  const wrapped = edited((root) => Object.assign(root, { children: [rule('All', [], root.children)] }));
  expect([compare(site(), wrapped).tree.summary, compare(wrapped, site()).tree.summary]).toEqual([
    '1 rule added, 5 moved',
    '1 rule lost',
  ]);
});

test('what is assigned to a sensitive variable is masked', () => {
  const assign = (variableName, variableValue) => behavior('setVariable', { variableName, variableValue });
  const shown = JSON.stringify(
    compare(
      site(),
      edited((_root, offload) => offload.behaviors.push(assign('PMUSER_KEY', 'SECRET'), assign('PMUSER_TIER', 'gold'))),
    ),
  );
  expect([shown.includes('SECRET'), shown.includes('gold')]).toEqual([false, true]);
});

test('a rule that is renamed and edited is still one rule', () => {
  const state = rule(
    'default',
    [],
    [
      rule(
        'Old',
        ['a', 'b', 'c', 'd'].map((name) => behavior(name, { on: true })),
      ),
    ],
  );
  const live = structuredClone(state);
  Object.assign(live.children[0], { name: 'New' }).behaviors[0].options.on = false;
  expect(lines(state, live)).toEqual(['changed Old > name', 'changed Old > behaviors > a > on']);
});

test('cosmetic changes are listed, are not drift, and survive a repair', () => {
  const live = edited((root, offload) => {
    Object.assign(root, { uuid: 'default', comments: 'Ours' }).behaviors[0].options.value.name = 'Site';
    Object.assign(offload.behaviors[0], { uuid: 'u-1', options: { ttl: '2d', unset: null } });
  });
  const { differences, cosmetic } = compare(site(), live);
  expect([differences.length, cosmetic.map(({ path }) => path.at(-1))]).toEqual([
    1,
    ['(comments)', '(uuid)', '(name)', '(uuid)'],
  ]);
  expect(restoreRaw(site(), live, () => true).rules).toMatchObject({
    uuid: 'default',
    children: { 0: { behaviors: [{ uuid: 'u-1', options: { ttl: '1d' } }] } },
  });
});

test('the outline counts what is lost, and marks each branch', () => {
  const { tree } = compare(
    site(),
    edited((root, _offload, notFound) => {
      root.children.shift();
      notFound.behaviors[0].options.code = 410;
    }),
  );
  expect(tree.summary).toBe('2 rules and 3 behaviors lost, 1 setting changed');
  expect(tree.root.children.map(({ status }) => status)).toEqual(['removed', 'changed', 'same', 'same', 'same']);
});

test('one change among 1,500 elements that share their names is one difference', () => {
  const big = () =>
    rule(
      'default',
      [],
      Array.from({ length: 500 }, (_, n) =>
        rule('Redirect', [behavior('redirect', { to: `/${n}` }), header('A', '1')], [], path(`/old/${n}`)),
      ),
    );
  const live = big();
  live.children[250].behaviors[0].options.to = '/elsewhere';
  live.children.shift();
  expect(lines(big(), live)).toEqual(['removed Redirect', 'changed Redirect#251 > behaviors > redirect > to']);
});

describe('for random edits to a random tree', () => {
  const element = fc.record({
    name: fc.constantFrom('caching', 'origin', 'setVariable'),
    options: fc.dictionary(fc.constantFrom('a', 'b', 'variableName'), fc.nat(3)),
  });
  const { node: anyRule } = fc.letrec((tie) => ({
    node: fc.record({
      name: fc.constantFrom('A', 'B', '404', 'name'),
      behaviors: fc.array(element, { maxLength: 3 }),
      criteria: fc.array(
        fc.uniqueArray(fc.constantFrom('/a', '/b', '/c'), { minLength: 1 }).map((values) => path(...values)[0]),
        { maxLength: 2 },
      ),
      children: fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie('node'), { maxLength: 4 })),
    }),
  }));
  const rulesIn = (root) => [root, ...root.children.flatMap(rulesIn)];
  const EDITS = [
    (one, n) => one.children.splice(n % 4, 1),
    (one, n, root) =>
      one.children.splice(n % 4, 0, rule(`New ${n}.${rulesIn(root).length}`, [behavior('denyAccess', { n })])),
    (one, n) => one.behaviors.splice(n % 3, 1),
    (one, n) => Object.assign(one.behaviors[n % 3]?.options ?? {}, { a: n }),
    (one, n) => one.criteria[0]?.options.values.push(`/${n}`),
    (one, n) => Object.assign(one, { name: `Renamed ${n}` }),
    (one, n) => Object.assign(one, { children: [rule(`Wrapper ${n}`, [], one.children)] }),
    (one) => one.children.splice(0, 1, ...(one.children[0]?.children ?? [])),
    (one) => one.children.reverse(),
    (one) => one.behaviors.reverse(),
    (one, _, root) => root.children.push(...one.children.splice(0, 1)),
  ];
  const pairs = (tree, kinds = EDITS.length) =>
    fc
      .tuple(
        tree,
        fc.array(fc.noBias(fc.tuple(fc.nat(kinds - 1), fc.nat(), fc.nat(99))), { minLength: 1, maxLength: 5 }),
      )
      .map(([generated, edits]) => {
        const [state, live] = [0, 1].map(() => JSON.parse(JSON.stringify(generated)));
        for (const [kind, which, n] of edits) EDITS[kind](rulesIn(live)[which % rulesIn(live).length], n, live);
        return [state, live];
      });

  test('the computed repair gives a tree with no difference', () => {
    fc.assert(
      fc.property(
        pairs(anyRule),
        ([state, live]) => void expect(lines(state, restoreRaw(state, live, () => true).rules)).toEqual([]),
      ),
      SEEDED,
    );
  });

  // Among namesakes, or after a reordering, the same change can be told in more than one way.
  const withOwnNames = anyRule.map((generated) => {
    const root = JSON.parse(JSON.stringify(generated));
    const nodes = rulesIn(root).flatMap((one) => [one, ...one.behaviors, ...one.criteria]);
    for (const [index, node] of nodes.entries()) node.name += index;
    return root;
  });

  test('repairing one difference leaves the others', () => {
    fc.assert(
      fc.property(pairs(withOwnNames, 5), fc.nat(), ([state, live], choice) => {
        const all = lines(state, live);
        fc.pre(all.length > 0);
        const chosen = all[choice % all.length];
        const { rules } = restoreRaw(state, live, (difference) => line(difference) === chosen);
        expect(lines(state, rules).sort()).toEqual(all.filter((other) => other !== chosen).sort());
      }),
      SEEDED,
    );
  });
});

test.skipIf(!CORPUS)("what Terraform's provider finds equal is never drift, and what changes traffic always is", () => {
  const pairs = [
    ...corpusJson('akamai/rule-pairs/constructed.json'),
    ...corpusJson('akamai/rule-pairs/provider-tests.json'),
  ];
  for (const { name, config, live, providerVerdict, changesTraffic } of pairs) {
    const isDrift = lines(config.rules, live.rules).length > 0;
    if (providerVerdict === 'equal' || changesTraffic === false) expect(isDrift, name).toBe(false);
    if (changesTraffic) expect(isDrift, name).toBe(true);
  }
});

function restoreRaw(good, live, isChosen) {
  const sideOf = (raw) => ({ raw, tree: readRule(raw, mask) });
  return restore(sideOf(good), sideOf(live), isChosen);
}
