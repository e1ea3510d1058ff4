import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareWords, type Piece } from './compare-text.ts';
import { spellOut } from './invisible.ts';
import { spansOf } from './spans.ts';
import { indentJson, languageOf, tokensByLine } from './syntax.ts';
import { compareTexts } from './texts.ts';

test.each([
  ['two words', 'two words'],
  [' padded  ', '␠padded␠␠'],
  ['a\tb \r', 'a⟨TAB⟩b␠⟨CR⟩'],
  ['a\u00a0b\u200bc\u202ed\u2066', 'a⟨NBSP⟩b⟨ZWSP⟩c⟨RLO⟩d⟨U+2066⟩'],
  ['ex\u0430mple cafe\u0301', 'ex⟨U+0430⟩mple cafe⟨U+0301⟩'],
  ['привет café 東京', 'привет café 東京'],
])('%j is spelled out as %s', (text, spelled) => {
  expect(spellOut(text)).toBe(spelled);
});

test('values that differ only in what cannot be seen never look the same', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', ';', ' ', '\t', '\r', '\u00a0', '\u200b', '\u202e'),
    maxLength: 6,
  });
  // A browser gives no width to some characters, and a reader cannot count spaces.
  const look = (pieces: Piece[]): string =>
    spansOf(pieces, [], false)
      .map(({ text, invisible }) =>
        invisible ? `<${invisible.name}>`.repeat(text.length) : text.replace(/[^a;]+/g, ' '),
      )
      .join('')
      .replace(/ +/g, ' ')
      .trim();
  fc.assert(
    fc.property(text, text, (a, b) => {
      const { before, after } = compareWords(a, b);
      expect(look(before) === look(after)).toBe(a === b);
    }),
    { numRuns: 2000, examples: [['; ;', ';  ;']] },
  );
});

test('a final newline that only one side has is pointed out on the other', () => {
  const lacking = (before: string, after: string) =>
    compareTexts(before, after).hunks.flatMap(({ pairs }) =>
      pairs.flatMap((pair) => ['before', 'after'].filter((side) => pair[side]?.lacksNewline)),
    );
  expect(lacking('a\nb\n', 'a\nb')).toEqual(['after']);
  expect(lacking('a', 'a\n')).toEqual(['before']);
  expect(lacking('a\nb', 'a\nc')).toEqual([]);
});

test('VCL is coloured across lines, and broken text does not stop it', () => {
  const text = '/* set\nreturn */ set req.http.X = "a#b"; # why\n"unclosed § 5s';
  const lines = text.split('\n');
  expect(
    tokensByLine(text, languageOf(text)).map((tokens, index) =>
      tokens.map(({ from, to, kind }) => `${kind} ${lines[index].slice(from, to)}`),
    ),
  ).toEqual([
    ['comment /* set'],
    ['comment return */', 'keyword set', 'name req.http.X', 'string "a#b"', 'comment # why'],
    ['number 5s'],
  ]);
  expect(languageOf('origin.example.com')).toBeUndefined();
});

test('packed JSON is indented without losing a digit, unless its spacing is the difference', () => {
  expect(indentJson('{"a, b":[],"id":12345678901234567891}')).toBe('{\n  "a, b": [],\n  "id": 12345678901234567891\n}');
  const packed = JSON.stringify({ note: 'x'.repeat(80), ttl: 1 });
  expect(compareTexts(packed, packed.replace(':1', ':2'))).toMatchObject({ isIndented: true, tallies: { after: 1 } });
  expect(compareTexts(packed, packed.replace(':1', ': 1'))).toMatchObject({ isIndented: false, tallies: { after: 1 } });
});

test('a log format that only looks like JSON keeps every space', () => {
  const format = (gap: string, ttl: number): string =>
    `{"note":"${'x'.repeat(80)}","who":"%{req.http.A "${gap}" req.http.B}V","ttl":${ttl}}`;
  const [before, after] = [format(' ', 1), format('', 2)];
  const pairs = compareTexts(before, after).hunks.flatMap(({ pairs }) => pairs);
  const shown = (side: string): string =>
    pairs.flatMap((pair) => pair[side]?.pieces.map(({ text }) => text) ?? []).join('');
  expect([shown('before'), shown('after')]).toEqual([before, after]);
});
