// Changing a value that is written as one piece of text: a literal, a template, a heredoc or a file.
import type { Expression } from '../../core/codegen/syntax.ts';
import type { Piece } from '../evaluate/traced.ts';
import type { Range, Template } from '../parse/syntax.ts';
import type { Edit } from './edit.ts';
import { styleAt } from './layout.ts';
import { either, type Options } from './options.ts';
import { editLines } from './template-lines.ts';
import { indentAt, insertion, matchAt, type Span, type TextEdit } from './text-edits.ts';
import { objection } from './wanted.ts';
import { escapeTemplate, quote, styleOf, write } from './write.ts';

export function replaceWith(node: Range, value: Expression): Edit[][] {
  const { file, start, end } = node;
  if (/\.ya?ml$/.test(file.path)) return replaceInYaml(node, value);
  // A number that the code has in quotes stays in quotes.
  const isQuoted = typeof value !== 'object' && /^"(-?[\d.]+|true|false)"$/.test(file.text.slice(start, end));
  const isBare =
    typeof value === 'string' &&
    /^(0|-?[1-9]\d{0,14}|true|false)$/.test(value) &&
    /^(-?\d+|true|false)$/.test(file.text.slice(start, end));
  const style = { ...styleOf(file), ...(typeof value === 'object' && styleAt(node)) };
  const texts = [...(isQuoted ? [quote(String(value), style)] : isBare ? [String(value)] : []), write(value, style)];
  return [...new Set(texts)].flatMap((text) => replacing(node, [{ start, end, text }]));
}

/** A bare word stays bare, unless YAML then reads it as something else. JSON's strings are YAML's too. */
function replaceInYaml(node: Range, value: Expression): Edit[][] {
  if (typeof value === 'object' && value !== null) return [];
  const { file, start, end } = node;
  const isBare = typeof value === 'string' && /^[\w/][\w./-]*$/.test(value) && !/["']/.test(file.text[start] ?? '');
  return [...(isBare ? [value] : []), JSON.stringify(value)].flatMap((text) => replacing(node, [{ start, end, text }]));
}

export function setFile(node: Range, text: string): Options {
  return replacing(node, [{ start: 0, end: node.file.text.length, text }]);
}

export function setTemplate(node: Template, pieces: readonly Piece[], to: string): Options {
  const from = pieces.map(({ text }) => text).join('');
  const isLiteral = node.parts.every(({ kind }) => kind === 'text');
  if (node.form === 'quoted') return isLiteral ? replaceWith(node, to) : setQuoted(node, pieces, from, to);

  const { text } = node.file;
  const isFile = node.form === 'file';
  const body = isFile
    ? { start: 0, end: text.length }
    : { start: text.indexOf('\n', node.start) + 1, end: text.lastIndexOf('\n', node.end - 1) + 1 };
  const indent = node.form === 'indented heredoc' ? commonIndent(text.slice(body.start, body.end)) : '';
  const fallback = isLiteral && !isFile ? replaceWith(node, to) : [];
  if (/\r(?!\n)/.test(to)) {
    const reason = 'The live text has a carriage return by itself, which a template cannot hold.';
    return either(fallback, objection('unsupported', reason, node));
  }
  const terminator = text.slice(body.end, node.end).trim();
  const fits =
    isFile || ((to === '' || to.endsWith('\n')) && !to.split('\n').some((line) => line.trim() === terminator));
  if (!fits && isLiteral) return wrapped(node, body, indent, from, to, terminator) ?? fallback;
  if (!fits)
    return objection('unsupported', 'A heredoc ends in a line break, and cannot hold its own closing word.', node);

  const edits = editLines(text, body, indent, from, to);
  if (typeof edits !== 'number') return [...replacing(node, edits), ...fallback];
  if (isLiteral && isFile) return replacing(node, [{ ...body, text: escapeTemplate(to) }]);
  if (isLiteral) return fallback;
  return objection('computed', 'A line that has to change is computed by its template.', { ...node, start: edits });
}

/** A heredoc ends in a line break. `chomp` takes that off, and the lines can stay where they are. */
function wrapped(
  node: Template,
  body: Span,
  indent: string,
  from: string,
  to: string,
  terminator: string,
): Options | undefined {
  if (to.endsWith('\n') || to.split('\n').some((line) => line.trim() === terminator)) return undefined;
  const { newline } = styleOf(node.file);
  const edits = editLines(node.file.text, body, indent, from, to + newline);
  if (typeof edits === 'number') return undefined;
  const close = `${newline}${indentAt(node.file.text, node.start)})`;
  return [
    ...replacing(node, [insertion(node.start, 'chomp('), ...edits, insertion(node.end, close)]),
    ...replaceWith(node, to),
  ];
}

/** The words that change must be literal, and apart from what is interpolated. Otherwise either could be meant. */
function setQuoted(node: Template, pieces: readonly Piece[], from: string, to: string): Options {
  let offset = 0;
  for (const [index, piece] of pieces.entries()) {
    const [head, tail] = [from.slice(0, offset), from.slice(offset + piece.text.length)];
    offset += piece.text.length;
    if (piece.value || head.length + tail.length > to.length || !to.startsWith(head) || !to.endsWith(tail)) continue;
    const text = to.slice(head.length, to.length - tail.length);
    const isApart =
      (index === 0 || text[0] === piece.text[0]) && (index === pieces.length - 1 || text.at(-1) === piece.text.at(-1));
    const { file, start, end } = piece.node;
    if (isApart && file === node.file)
      return replacing(node, [{ start, end, text: quote(text, styleOf(file)).slice(1, -1) }]);
  }
  return objection(
    'computed',
    'The value is put together by a template, and more than its literal text has changed.',
    node,
  );
}

function commonIndent(body: string): string {
  const indents = body.split('\n').flatMap((line) => (line.trim() === '' ? [] : (matchAt(/[ \t]*/y, line, 0) ?? '')));
  return indents.reduce((least, indent) => (indent.length < least.length ? indent : least), indents[0] ?? '');
}

function replacing(target: Range, edits: readonly TextEdit[]): Edit[][] {
  return [[{ kind: 'replace', target, edits }]];
}
