// JSON as the same syntax as HCL's, since `JSON.parse` does not say where a value stands.
import { MAX_DEPTH } from '../limits.ts';
import { failureAt } from './location.ts';
import type { Literal, ObjectItem, Range, SourceFile, Syntax } from './syntax.ts';

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[-+.\w]+|[^ \t\r\n\uFEFF]/g;

/** Throws a `Failure` that names the file and the line. */
export function parseJson(file: SourceFile): Syntax {
  const tokens = file.text.matchAll(TOKEN);
  let token: Range & { text: string } = { file, start: 0, end: 0, text: '' };
  const invalid = (at: Range): Error => failureAt(at, 'this is not valid JSON');

  function advance(): typeof token {
    const taken = token;
    const { 0: text, index: start } = tokens.next().value ?? { 0: '', index: taken.end };
    token = { file, start, end: start + text.length, text };
    return taken;
  }

  function take(text: string): Range {
    if (token.text !== text) throw invalid(token);
    return advance();
  }

  function until<T>(closer: string, item: () => T): { items: T[]; end: number } {
    const items: T[] = [];
    while (token.text !== closer) {
      if (items.length > 0) take(',');
      items.push(item());
    }
    return { items, end: take(closer).end };
  }

  function member(depth: number): ObjectItem {
    if (!token.text.startsWith('"')) throw invalid(token);
    const key = read(depth);
    take(':');
    const value = read(depth);
    return { file, start: key.start, end: value.end, key, value };
  }

  function read(depth: number): Syntax {
    const { text, ...range } = advance();
    if (depth > MAX_DEPTH) throw failureAt(range, `this is nested deeper than the limit of ${MAX_DEPTH} levels`);
    if (text === '[') return { kind: 'tuple', ...range, ...until(']', () => read(depth + 1)) };
    if (text === '{') return { kind: 'object', ...range, ...until('}', () => member(depth + 1)) };
    try {
      const value: Literal['value'] = JSON.parse(text);
      return { kind: 'literal', ...range, value: typeof value === 'string' ? value.normalize() : value };
    } catch {
      throw invalid(range);
    }
  }

  advance();
  const document = read(0);
  take('');
  return document;
}
