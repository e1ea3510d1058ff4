import { expect, test } from 'vitest';
import { compareLines, compareWords, type Line } from './compare-text.ts';

const lines = Array.from({ length: 20 }, (_, index) => `line ${index + 1}`);

test('only the changed word is marked', () => {
  const { before, after } = compareWords('set ttl = 60s;', 'set ttl = 5s;');
  expect(before.filter(({ isChanged }) => isChanged)).toMatchObject([{ text: '60s' }]);
  expect(after.filter(({ isChanged }) => isChanged)).toMatchObject([{ text: '5s' }]);
});

test('lines far from a change are folded', () => {
  const hunks = compareLines(lines.join('\n'), lines.with(9, 'edited').join('\n'));
  expect(hunks.map(({ kind, pairs }) => `${kind} ${pairs.length}`)).toEqual([
    'folded 6',
    'context 3',
    'changed 1',
    'context 3',
    'folded 7',
  ]);
});

test('each side keeps its own line numbers after an insertion', () => {
  const pairs = compareLines('a\nb\n', 'a\nnew\nb\n').flatMap((hunk) => hunk.pairs);
  expect(pairs.map(({ before, after }) => [before?.number, after?.number])).toEqual([
    [1, 1],
    [undefined, 2],
    [2, 3],
  ]);
});

test('an edited line is not compared with the comment that was put above it', () => {
  const pairs = compareLines('if (a) {', '# why\nif (a || b) {').flatMap((hunk) => hunk.pairs);
  const marked = (line?: Line): string[] =>
    line?.pieces.filter(({ isChanged }) => isChanged).map(({ text }) => text) ?? [];
  expect(pairs.map(({ before, after }) => [marked(before), marked(after)])).toEqual([
    [[], ['# why']],
    [[], [' || b']],
  ]);
});
