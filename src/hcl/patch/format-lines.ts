// HCL as `terraform fmt` sees it: lines with up to three cells, in which a string or a heredoc is one word.
import { matchAt } from './text-edits.ts';

export interface Line {
  start: number;
  /** After its indentation. */
  first: number;
  /** Before its line ending. */
  end: number;
  /** Brackets opened, less those closed. */
  opened: number;
  /** Its first `=`. */
  equals?: number;
  /** The value after that does not end on this line. */
  isContinued?: boolean;
  /** A comment that follows code. */
  comment?: number;
}

const WORD = /[=!<>]=|=>|\/\*.*?(?:\*\/|$)|[\w .-]+|./sy;
const COMMENT = /(?:#|\/\/)[^\r\n]*/y;
const HEREDOC = /<<-?[\p{L}\p{N}_-]+(?=\r?\n)/uy;
const QUOTED_TEXT = /\\.|\$\$\{|%%\{|[$%]\{|[^"\\$%]+|./sy;
const LINE = /[^\r\n]*/y;

export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  for (let at = text[0] === '\uFEFF' ? 1 : 0; at < text.length; ) {
    const line = lineAt(text, at);
    lines.push(line);
    at = line.end + (text[line.end] === '\r' ? 2 : 1);
  }
  return lines;
}

function lineAt(text: string, start: number): Line {
  const first = start + (matchAt(/[ \t]*/y, text, start)?.length ?? 0);
  const line: Line = { start, first, end: first, opened: 0 };
  let openedAtEquals = 0;
  while (line.end < text.length && matchAt(/\r?\n/y, text, line.end) === undefined) {
    const at = line.end;
    line.end = endOfWord(text, at);
    const word = line.end === at + 1 ? text[at] : undefined;
    if (word && '{[('.includes(word)) line.opened++;
    else if (word && '}])'.includes(word)) line.opened--;
    else if (word === '=' && line.equals === undefined) [line.equals, openedAtEquals] = [at, line.opened];
    else if (at > first && matchAt(COMMENT, text, at)) line.comment = at;
  }
  return { ...line, isContinued: line.opened !== openedAtEquals };
}

function endOfWord(text: string, at: number): number {
  if (text[at] === '"') return endOfQuoted(text, at + 1);
  const opener = matchAt(HEREDOC, text, at);
  if (opener) return endOfHeredoc(text, at, opener.replace(/^<<-?/, ''));
  return at + (matchAt(COMMENT, text, at) ?? matchAt(WORD, text, at) ?? ' ').length;
}

function endOfQuoted(text: string, from: number): number {
  let at = from;
  while (at < text.length && text[at] !== '"') {
    const piece = matchAt(QUOTED_TEXT, text, at) ?? ' ';
    at += piece.length;
    if (piece === '${' || piece === '%{') at = endOfInterpolation(text, at);
  }
  return at + 1;
}

/** `from` is just after the opening brace. */
export function endOfInterpolation(text: string, from: number): number {
  let at = from;
  for (let depth = 1; depth > 0 && at < text.length; at = endOfWord(text, at)) {
    if (text[at] === '{') depth++;
    if (text[at] === '}') depth--;
  }
  return at;
}

function endOfHeredoc(text: string, from: number, terminator: string): number {
  for (let at = text.indexOf('\n', from) + 1; at > 0; at = text.indexOf('\n', at) + 1) {
    const line = matchAt(LINE, text, at) ?? '';
    if (line.trim() === terminator) return at + line.length;
  }
  return text.length;
}
