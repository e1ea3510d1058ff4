import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printHcl, printTypeScript } from '../../src/core/codegen/languages.ts';
import { attribute, mapping, note } from '../../src/core/codegen/syntax.ts';
import { Names, quoteShell } from '../../src/core/codegen/text.ts';
import { evaluate, hostileText, SEED } from '../support/code.ts';

const holds = (property) => fc.assert(property, { seed: SEED, numRuns: 500 });

test('TypeScript evaluates back to the same names, keys and values', () => {
  holds(
    fc.property(hostileText, hostileText, (key, text) => {
      const items = mapping([note(text), { ...attribute(key, text), remark: key }]);
      const members = [attribute('items', items), attribute('rules', { kind: 'json', document: items })];
      const { name, args } = evaluate(printTypeScript({ type: 'fastly:index/a:A', name: key }, members, new Names()));
      expect(name).toBe(key);
      expect(Object.entries(args.items)).toEqual([[key, text]]);
      expect(Object.entries(JSON.parse(args.rules))).toEqual([[key, text]]);
    }),
  );
});

test('no text leaves its HCL comment', () => {
  holds(
    fc.property(hostileText, (text) => {
      const { code } = printHcl({ type: 'a', name: 'b' }, [note(text)], new Names());
      expect(code.split(/[\n\r\u2028]/).map((line) => line.trim()[0])).toEqual(['r', '#', '#', '}']);
    }),
  );
});

test('names are valid and never repeat', () => {
  holds(
    fc.property(fc.array(fc.oneof(hostileText, fc.string())), (texts) => {
      const names = new Names(['a']);
      const given = texts.map((text) => names.from([text]));
      expect(new Set(['a', ...given]).size).toBe(texts.length + 1);
      for (const name of given) expect(name).toMatch(/^[a-z_][a-z\d_]*$/);
    }),
  );
});

test('a shell reads each word back as it was', () => {
  const words = fc.sample(hostileText, { seed: SEED, numRuns: 300 }).filter((word) => !word.includes('\0'));
  const printed = execFileSync('sh', ['-c', `printf '%s\\0' ${words.map(quoteShell).join(' ')}`], { encoding: 'utf8' });
  expect(printed.split('\0').slice(0, -1)).toEqual(words);
});
