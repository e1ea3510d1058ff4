import { expect, test } from 'vitest';
import type { Difference } from '../diff/difference.ts';
import type { Value } from '../value/value.ts';
import { sentenceOf } from './sentence.ts';

const set = (...members: string[]): Value => ({ kind: 'set', members });
const secret = (digest: string): Value => ({ kind: 'secret', digest });

test.each<[string, Partial<Difference>]>([
  ['Default TTL changed from 3600 to 0', { path: ['default_ttl'], state: 3600, live: 0 }],
  ['Weight of backend “east” changed from 99 to 9', { path: ['backend', 'east', 'weight'], state: 99, live: 9 }],
  ['Content of snippet “a_b” changed', { path: ['snippet', 'a_b', 'content'], state: 'a\nb', live: 'a' }],
  ['Backend “east” was removed', { path: ['backend', 'east'], kind: 'removed' }],
  [
    'Director “main” lost “east” from its backends',
    { path: ['director', 'main', 'backends', 'east'], kind: 'removed', state: 'east' },
  ],
  ['Entry “a” was added', { path: ['entries', 'a'], kind: 'added' }],
  ['Rule “API” was moved', { path: ['rules', 'API'], kind: 'moved' }],
  ['Enabled was switched off', { path: ['enabled'], state: true, live: false }],
  ['Token changed', { path: ['token'], state: secret('1'), live: secret('2') }],
  ['Hosts lost “a” and gained 3 values', { path: ['hosts'], state: set('a', 'b'), live: set('b', 'c', 'd', 'e') }],
  [
    '“ttl” in Offload › caching changed from “1d” to “7d”',
    { path: ['rules', 'Offload', 'caching', 'ttl'], state: '1d', live: '7d' },
  ],
])('%s', (sentence, difference) => {
  expect(sentenceOf({ path: [], kind: 'changed', severity: 'low', ...difference })).toBe(sentence);
});
