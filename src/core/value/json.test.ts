import { expect, it } from 'vitest';
import { canonicalJson } from './json.ts';

// Hashes of this text are stored, so it may never change.
it('writes keys in one order at every depth, and values as JSON does', () => {
  const value = { b: [{ z: undefined, y: null, X: 1 }, undefined], 10: new Date(0), 9: true, a: 'é' };
  expect(canonicalJson(value)).toBe('{"9":true,"10":"1970-01-01T00:00:00.000Z","a":"é","b":[{"X":1,"y":null},null]}');
});

it('takes __proto__ and toJSON as keys like any other', () => {
  expect(canonicalJson(JSON.parse('{"toJSON":1,"__proto__":{"b":1,"a":2}}'))).toBe(
    '{"__proto__":{"a":2,"b":1},"toJSON":1}',
  );
});
