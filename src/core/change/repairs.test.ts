import { expect, test } from 'vitest';
import { labelOnChange, repairsOf } from './repairs.ts';

const difference = (subject, kind = 'changed', marks = {}) => ({
  subject,
  problem: { type: 'difference', kind },
  behind: [],
  ...marks,
});
const finding = (subject) => ({ subject, problem: { type: 'finding' }, behind: [] });
const offer = (label, resolves, more = {}) => ({ id: label, label, problem: '', resolves, ...more });

function repairs(problems, offers, { others = [], isTicked = false } = {}) {
  const open = new Map([...problems, ...others].map((one) => [one.subject, one]));
  return repairsOf({ problems, isTicked }, offers, open);
}

test('Restore takes nothing of another change, and says what it leaves of its own', () => {
  const problems = [
    finding('off'),
    difference('port'),
    difference('snippet', 'added'),
    difference('weight', 'changed', { isHeld: true }),
    difference('secret'),
    difference('bucket'),
  ];
  const offers = [
    offer('Activate', ['off']),
    offer('Restore', ['port', 'theirs'], { selectable: ['port', 'snippet', 'theirs'] }),
    offer('Restore hostnames', ['bucket'], { selectable: ['bucket'] }),
  ];

  const { named, restore } = repairs(problems, offers, { others: [difference('theirs')] });

  expect(named).toEqual([{ offer: offers[0], elsewhere: 0, leaves: 4 }]);
  expect(restore).toMatchObject({ subjects: ['port'], canTakeMore: true });
  expect(restore.leftOut).toEqual([
    '1 problem that “Activate” mends',
    '1 thing that this change added, since deleting could do harm',
    '1 problem on hold',
    '1 problem that cannot be repaired here',
    '1 problem that must be restored separately',
  ]);
});

test('what only live has is removed only when it is ticked', () => {
  const [problems, offers] = [[difference('snippet', 'added')], [offer('Restore', [], { selectable: ['snippet'] })]];

  expect(repairs(problems, offers).restore.subjects).toEqual([]);
  expect(repairs(problems, offers, { isTicked: true }).restore).toMatchObject({ subjects: ['snippet'], leftOut: [] });
});

test('a repair that reaches further says so, and is not offered for ticks', () => {
  const [problems, offers] = [[difference('mine')], [offer('Fast fallback', ['mine', 'theirs'])]];
  const others = [difference('theirs')];

  expect(repairs(problems, offers, { others }).named).toMatchObject([{ elsewhere: 1 }]);
  expect(repairs(problems, offers, { others, isTicked: true }).named).toEqual([]);
});

test('a repair with a name of its own stands in for Restore', () => {
  const offers = [
    offer('Restore name', ['name'], { standsIn: true }),
    offer('Restore', ['name', 'theirs'], { selectable: ['name', 'theirs'] }),
  ];

  expect(repairs([difference('name')], offers)).toEqual({ named: [{ offer: offers[0], elsewhere: 0, leaves: 0 }] });
  expect(offers.map(labelOnChange)).toEqual(['Restore name', 'Restore']);
});
