import { expect, test } from 'vitest';
import { group } from '../../../core/value/value.ts';
import { agreementOf } from './declared.ts';

const backend = group([
  ['address', 'east.example.com'],
  ['port', 443],
]);
const asWritten = group([['address', 'east.example.com']]);

test.each([
  ['state’s value', { declared: { value: 99 }, before: 99, after: 9 }, 'before'],
  ['live’s value', { declared: { value: 9 }, before: 99, after: 9 }, 'after'],
  ['a third value', { declared: { value: 50 }, before: 99, after: 9 }, 'neither'],
  ['nothing, where both sides have something', { declared: {}, before: 99, after: 9 }, 'neither'],
  ['nothing, where live gained an element', { declared: {}, after: backend }, 'before'],
  ['nothing, where live lost an element', { declared: {}, before: backend }, 'after'],
  ['an element that live lost, with fewer fields', { declared: { value: asWritten }, before: backend }, 'before'],
  ['a value that cannot be read', { declared: { value: { kind: 'unreadable', reason: '' } }, before: 1 }, undefined],
  ['what no plan says', { before: 99, after: 9 }, undefined],
] as const)('the code asks for %s', (_, row, agreement) => {
  expect(agreementOf({ path: ['backend', 'east'], ...row })).toBe(agreement);
});
