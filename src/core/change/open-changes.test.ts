import { expect, test } from 'vitest';
import { subjectOf } from '../diff/keys.ts';
import { reportOn } from '../diff/new-report.ts';
import { MINUTE } from '../time/clock.ts';
import { group } from '../value/value.ts';
import { openChangesOf } from './open-changes.ts';
import { summaryOfChanges } from './summary.ts';

const KEY = 'cdn:service:shop';
const weight = (name, severity = 'high') => ({
  path: ['backend', name, 'weight'],
  kind: 'changed',
  state: 9,
  live: 0,
  severity,
});
const rule = (...children) => ({
  ...group(children.map((child, index) => [`${index}`, child])),
  order: children.map((_, index) => `${index}`),
});
const removed = (path, state) => ({ path, kind: 'removed', state, severity: 'high' });

const reportWith = (differences, findings = []) => ({
  id: 'shop',
  resources: [reportOn({ key: KEY, id: 'shop', address: 'service.shop' }, { differences, findings })],
});
const episode = (problem, facts) => ({ subject: subjectOf(KEY, problem), resource: KEY, openedAt: 1, ...facts });

test('groups by the act, and otherwise by when it was first seen', () => {
  const [a, b, c, d] = [weight('a', 'low'), weight('b'), weight('c', 'medium'), weight('d', 'low')];
  const cause = { at: 5, by: 'dana', version: 'v4', note: 'INC-412' };
  const episodes = [episode(a, { cause }), episode(b, { cause }), episode(c, { openedAt: 7 }), episode(d, {})];

  expect(openChangesOf(reportWith([a, b, c, d]), episodes)).toMatchObject({
    problemCount: 4,
    summary: 'Weight of backend “b” changed from 9 to 0, and 3 more problems',
    changes: [
      { cause, problemCount: 2, severity: 'high' },
      { cause: undefined, firstSeenAt: 7 },
      { cause: undefined, firstSeenAt: 1 },
    ],
  });
});

test('takes one person’s quick writes for one change, but not another’s or a later one', () => {
  const causes = [0, 1, 1, 30].map((minutes, index) => ({ at: minutes * MINUTE, by: index === 2 ? 'sam' : 'dana' }));
  const differences = causes.map((_, index) => weight(`${index}`));
  const episodes = differences.map((one, index) => episode(one, { cause: causes[index] }));

  const { changes } = openChangesOf(reportWith(differences), episodes);
  expect(changes.map(({ cause, problemCount }) => `${cause.by} ${problemCount}`)).toEqual([
    'dana 2',
    'sam 1',
    'dana 1',
  ]);
});

test('counts a finding and its differences once, and gives it their cause', () => {
  const differences = [weight('a'), weight('b')];
  const finding = { rule: 'empty', severity: 'high', path: ['director'], covers: differences, title: 'No backend' };
  const cause = { at: 5, by: 'dana', version: 'v4' };

  expect(openChangesOf(reportWith(differences, [finding]), [episode(differences[0], { cause })])).toMatchObject({
    problemCount: 1,
    changes: [{ summary: 'No backend', cause, subjects: { length: 3 } }],
  });
});

test('does not count what is held, and puts it last', () => {
  const [held, open] = [weight('a'), weight('b', 'low')];
  const episodes = [episode(held, { hold: 'h' }), episode(open, { openedAt: 2 })];

  expect(openChangesOf(reportWith([held, open]), episodes)).toMatchObject({
    problemCount: 1,
    summary: 'Weight of backend “b” changed from 9 to 0',
    changes: [{ isHeld: false }, { isHeld: true }],
  });
  expect(openChangesOf(reportWith([held]), episodes).problemCount).toBe(0);
});

test.each([
  ['5 rules lost', [removed(['rules', 'A'], rule(rule(), rule(rule()))), removed(['rules', 'B', 'C'], rule())]],
  ['Snippets “a” and “b” were removed', ['a', 'b'].map((name) => removed(['snippet', name], group([])))],
  ['4 entries lost', ['a', 'b', 'c', 'd'].map((name) => removed(['entry', name], group([])))],
  ['Backend “b” was removed, and 1 more edit', [weight('a'), removed(['backend', 'b'], group([]))]],
])('sums a past event up as: %s', (summary, differences) => {
  expect(summaryOfChanges([{ resource: KEY, address: 'service.shop', differences }]).summary).toBe(summary);
});

test('copes with a dictionary of 50,000 changed items', () => {
  const items = Array.from({ length: 50_000 }, (_, index) => removed(['items', `${index}`], 'x'));
  const episodes = items.map((one, index) => episode(one, { openedAt: index % 5000 }));
  expect(openChangesOf(reportWith(items), episodes)).toMatchObject({
    summary: '50000 items lost',
    changes: { length: 5000 },
  });
});
