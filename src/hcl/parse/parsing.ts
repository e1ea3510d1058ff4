// Drives tree-sitter's parser in slices.
import type { Parser, ParseState, Tree } from 'web-tree-sitter';
import type { Pacer } from '../pacer.ts';
import { lineStartsOf } from './location.ts';

/** Undefined when it was stopped. */
export async function parseUntil(
  parser: Parser,
  text: string,
  pacer: Pacer,
  shouldStop: (state: ParseState) => boolean,
): Promise<Tree | undefined> {
  let isStopped = false;
  const progressCallback = (state: ParseState): boolean => {
    isStopped ||= shouldStop(state);
    return isStopped || pacer.isDue;
  };
  for (;;) {
    // A parse that the callback ends is resumed by the next call.
    const tree = parser.parse(text, null, { progressCallback });
    if (tree || isStopped) return tree ?? undefined;
    await pacer.pause();
  }
}

const OPENER = /^([{[(]|<<-?|.*_start)$/;
const CLOSER = /^([}\])]|.*_end)$/;

/**
 * The offset at which a broken text stops making sense. The tree only shows how the parser recovered, often many
 * lines away, so the text is parsed again and the parser's log is read.
 */
export async function firstError(parser: Parser, text: string, pacer: Pacer): Promise<number> {
  const lines = lineStartsOf(text);
  const open: { symbol: string; start: number }[] = [];
  let [position, lineStart, lastMark] = [0, 0, 0];
  let found: number | undefined;
  const nextToken = (): number => position + text.slice(position).search(/\S|$/);

  function lexed(symbol: string): void {
    const innermost = open.at(-1);
    if (symbol === '_template_literal_chunk') {
      // The grammar lets a quoted string run over the end of its line.
      if (innermost?.symbol === 'quoted_template_start' && lineStart > lastMark) found = lastMark;
      return;
    }
    lastMark = nextToken();
    if (symbol === 'heredoc_identifier' && innermost?.symbol.startsWith('<<')) innermost.symbol = 'heredoc';
    else if (symbol === 'heredoc_identifier' || CLOSER.test(symbol)) open.pop();
    else if (OPENER.test(symbol)) open.push({ symbol, start: lastMark });
  }

  parser.reset();
  parser.setLogger((message, isLexing) => {
    if (isLexing || found !== undefined) return;
    const [, row, column] = /^process .* row:(\d+), col:(\d+)/.exec(message) ?? [];
    if (row !== undefined) {
      lineStart = lines[Number(row)] ?? 0;
      // Columns count bytes, of which UTF-16 has two to a unit.
      position = lineStart + Number(column) / 2;
    } else if (message.startsWith('detect_error')) {
      // At the end of the text, the fault is in what was never closed.
      found = nextToken() < text.length ? nextToken() : (open.at(-1)?.start ?? position);
    } else if (message.startsWith('lexed_lookahead')) lexed(/sym:(.*), size/.exec(message)?.[1] ?? '');
  });
  (await parseUntil(parser, text, pacer, () => found !== undefined))?.delete();
  parser.setLogger(null);
  return found ?? position;
}
