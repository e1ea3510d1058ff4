import { expect, test } from 'vitest';
import { subjectOf } from '../../../core/diff/keys.ts';
import { reportOn, unknownService } from '../../../core/diff/new-report.ts';
import { plannerOf } from './planner.ts';

const KEY = 'cdn:site';
const subject = (name) => subjectOf(KEY, { path: [name] });

/** A CDN with an action, and a restore of these fields in which each of `needs` needs another. */
function setUp(values, { needs = {}, blocked = {} } = {}) {
  const differences = Object.entries(values).map(([name, state]) => ({
    path: [name],
    kind: 'changed',
    state,
    live: 0,
  }));
  const report = {
    ...unknownService({ provider: 'cdn', id: 'site', name: 'site', kind: 'Site', hostnames: [] }, [], ''),
    resources: [reportOn({ key: KEY, id: 'site', address: 'site' }, { differences })],
  };
  const compiled = [];
  const compiling = (name, items) => {
    compiled.push(name);
    return { title: name, changes: items.map(({ change }) => change), steps: [{ id: name }], effect: '', undo: '' };
  };
  const action = { id: 'back', label: 'Back', problem: '', resolves: [], group: 'restore' };
  const restore = {
    items: differences.map(({ path, state }) => ({
      subject: subject(path[0]),
      change: { resource: KEY, path, from: 0, to: state },
      blockedReason: blocked[path[0]],
    })),
    needs: (items) =>
      items.flatMap(({ change: { path } }) =>
        needs[path[0]] ? [{ options: [{ resource: KEY, path: [needs[path[0]]] }], because: `${path} uses it` }] : [],
      ),
    compile: (items) => compiling('restore', items),
    draft: { holds: () => true, compile: (items) => compiling('draft', items) },
  };
  const planner = plannerOf({
    list: () => ({ actions: [{ ...action, compile: () => compiling('back', []) }], restores: [restore] }),
  });
  const settled = { report, live: {}, resources: [] };
  return {
    compiled,
    offers: () => planner.offers(settled),
    plan: (id, ...names) => planner.plan(settled, id, names.map(subject)),
  };
}

test('a scan compiles no plan, and preparing compiles only the one asked for', () => {
  const { compiled, offers, plan } = setUp({ a: 1, b: 1 });
  expect([offers().offers.map(({ id }) => id), compiled]).toEqual([['back', 'restore'], []]);
  const { alternatives } = plan('restore', 'a');
  expect([alternatives.map(({ id }) => id), compiled]).toEqual([['back', 'restore-all', 'restore-draft'], ['restore']]);
});

test('prerequisites bring their own, and a circle of them ends', () => {
  const { plan } = setUp({ a: 1, b: 1, c: 1, d: 1 }, { needs: { a: 'b', b: 'c', c: 'a' } });
  const { changes, resolves } = plan('restore', 'a');
  expect(changes.map(({ neededBecause }) => neededBecause)).toEqual([undefined, 'a uses it', 'b uses it']);
  expect(resolves).toEqual(['a', 'b', 'c'].map(subject));
});

test('a secret that state cannot reveal is not written, even as a prerequisite or in a draft', () => {
  const { offers, plan } = setUp({ a: 1, key: { kind: 'secret', digest: 'gone' } }, { needs: { a: 'key' } });
  expect(offers().unrepairable).toEqual([{ subject: subject('key'), reason: expect.stringMatching(/no longer has/) }]);
  for (const id of ['restore', 'restore-draft'])
    expect(plan(id, 'a')).toMatchObject({ steps: [], obstacle: expect.stringMatching(/^key must.*no longer has/) });
});

test('where nothing can be restored there is a reason, and no button', () => {
  const { offers, plan } = setUp({ a: 1 }, { blocked: { a: 'Run an apply.' } });
  expect(offers()).toMatchObject({ offers: [{ id: 'back' }], unrepairable: [{ reason: 'Run an apply.' }] });
  expect(plan('restore', 'a')).toBeUndefined();
});
