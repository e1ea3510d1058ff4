import { expect, test } from 'vitest';
import { lineDiff, WHOLE } from './line-diff.ts';
import { diffBlock } from './markdown.ts';

const lines = (count: number, word: string) => Array.from({ length: count }, (_, at) => `${word} ${at}`).join('\n');

test('shows a changed line with its number and its neighbours', () => {
  const before = lines(40, 'set');
  expect(lineDiff(before, before.replace('set 20', 'unset 20'))).toEqual([
    '@@ line 20',
    '  set 19',
    '- set 20',
    '+ unset 20',
    '  set 21',
  ]);
});

test('is short, and says how much it leaves out, unless the whole is asked for', () => {
  const [before, after] = [lines(3000, 'a'), lines(3000, 'b')];
  expect(lineDiff(before, after).slice(12)).toEqual(['@@ and 5989 more changed lines']);
  expect(lineDiff(before, after, WHOLE)).toHaveLength(6001);
});

test('cuts a long line around what changed', () => {
  const diff = lineDiff(`${'x'.repeat(500)}old${'y'.repeat(500)}`, `${'x'.repeat(500)}new${'y'.repeat(500)}`);
  expect(diff).toEqual([expect.stringMatching(/^- …x+oldy+…$/), expect.stringMatching(/^\+ …x+newy+…$/)]);
});

test.each([
  ['a b', 'a\u00a0b', '+ a\\u{a0}b'],
  ['a', 'a\u001b[2J', '+ a\\u{1b}[2J'],
  ['a', 'a  ', '+ a··'],
])('spells out what cannot be seen: %j to %j', (before, after, line) => {
  expect(lineDiff(`${before}\n`, `${after}\n`)).toContain(line);
});

test('has nothing for short values and for secrets', () => {
  expect(lineDiff('a', 'b')).toEqual([]);
  expect(lineDiff('a\nb', { kind: 'secret', digest: '1' })).toEqual([]);
});

test('cannot be closed early in Markdown', () => {
  expect(diffBlock(lineDiff('```\na', '```\nb')).at(-1)).toBe('  ````');
});
