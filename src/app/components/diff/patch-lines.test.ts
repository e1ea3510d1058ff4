import { createPatch } from 'diff';
import { expect, test } from 'vitest';
import { hunksOf } from './patch-lines.ts';

const shown = (before: string, after: string): string[][] =>
  hunksOf(createPatch('main.tf', before, after, '', '', { context: 1 })).map((hunk) =>
    hunk.map(({ side = 'same', line }) => {
      const text = line.pieces.map(({ text, isChanged }) => (isChanged ? `[${text}]` : text)).join('');
      return `${side} ${line.number} ${text}`;
    }),
  );

test('each hunk is numbered as in its file, and marks the words that change', () => {
  expect(shown('a\nb\nweight = 5\nc\nd\ne\nf\ng\n', 'a\nb\nweight = 60\nc\nd\ne\nf\nnew\ng\n')).toEqual([
    ['same 2 b', 'before 3 weight = [5]', 'after 3 weight = [60]', 'same 4 c'],
    ['same 7 f', 'after 8 new', 'same 9 g'],
  ]);
});

test('a new file is all added lines', () => {
  expect(shown('', 'a\nb\n')).toEqual([['after 1 a', 'after 2 b']]);
});
