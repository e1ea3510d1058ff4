import { expect, test } from 'vitest';
import { type PlannedChange, unchanged } from '../../../core/review/plan.ts';
import { text } from '../../../core/value/fields.ts';
import { group } from '../../../core/value/value.ts';
import { defineKinds } from '../kinds.ts';
import { planRules } from './check-plan.ts';
import { onDestroy, onUpdate } from './rules.ts';

const KEY = { noun: 'signing key', types: { acme_key: ['acme:index/key:Key'] }, fields: { name: text() } };
const DELETION = { severity: 'high', effect: 'Signed requests fail.' } as const;

function changeTo(action: PlannedChange['action'], name: unknown = 'live'): PlannedChange {
  const side = (value) => ({
    provider: 'acme',
    kind: 'key',
    type: 'acme_key',
    id: 'k1',
    fields: group([['name', value]]),
  });
  return { ...unchanged(side('live'), 'acme_key.it'), action, after: action === 'delete' ? undefined : side(name) };
}

function check(row, change: PlannedChange, rules = []) {
  const { checkPlan } = planRules(defineKinds({ key: row }), { rules });
  return checkPlan({ changes: [change], all: [change], extras: [] });
}

test.each([
  ['delete', 'The signing key “live” is destroyed'],
  ['replace', 'The signing key “live” is replaced'],
] as const)('a row alone gives the hazard of a %s', (action, title) => {
  const message = expect.stringContaining(DELETION.effect);
  expect(check({ ...KEY, deletion: DELETION }, changeTo(action))).toMatchObject([
    { rule: 'acme/key-destroyed', severity: 'high', address: 'acme_key.it', title, message },
  ]);
  expect(check({ ...KEY, deletion: DELETION }, changeTo('update'))).toEqual([]);
});

test('where a row does not say, destroying a plain resource is a hazard, and any other is not cleared', () => {
  expect(check({ ...KEY, plain: {} }, changeTo('delete'))).toMatchObject([
    { rule: 'acme/key-destroyed', severity: 'high' },
  ]);
  expect(check(KEY, changeTo('delete'))).toMatchObject([{ blocking: true }]);
});

test('a row alone gives the import', () => {
  const { importOf } = defineKinds({ key: KEY });
  const object = { provider: 'acme', id: 'k1', name: 'live', serving: 'not-applicable' } as const;
  expect(importOf({ ...object, kind: 'key' }, [])).toEqual({ type: 'acme_key', token: 'acme:index/key:Key', id: 'k1' });
  expect(importOf({ ...object, kind: 'other' }, [])).toBeUndefined();
});

test('a value that a rule reads must be shown by the plan', () => {
  const hidden = changeTo('update', { kind: 'secret', digest: 'abc' });
  expect(check(KEY, hidden, [onUpdate({ key: [] }, () => [])])).toEqual([]);
  expect(check(KEY, hidden, [onUpdate({ key: [['name']] }, () => [])])).toMatchObject([{ blocking: true }]);
});

test('a rule is run only for its kinds, and its hazards get the address', () => {
  const row = { ...KEY, deletion: { rules: ['acme/gone'] } };
  const gone = () => [{ rule: 'acme/gone' }];
  const rules = [onDestroy({ key: [] }, gone), onDestroy({ other: [] }, gone)];
  expect(check(row, changeTo('delete'), rules)).toEqual([{ rule: 'acme/gone', address: 'acme_key.it' }]);
});
