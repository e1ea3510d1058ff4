// Strings, heredocs and template files: their escapes, their `~` markers and their indentation.
import { childOf, childrenOf, NOT_HCL, type Node, span, textOf } from './concrete-tree.ts';
import { failureAt } from './location.ts';
import type { Loop, Range, Syntax, Template, TemplatePart } from './syntax.ts';

type ReadExpression = (node: Node) => Syntax;
type Text = Extract<TemplatePart, { kind: 'text' }>;
/** One line of text at most, or one `${…}` or `%{…}`. HCL strips and indents by these. */
type Token = Text | (Node & { kind?: undefined });

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };
const GROUPS = new Set(['template_directive', 'template_if', 'template_for']);

export function unquoted(string: Range): string {
  return decoded({ file: string.file, start: string.start + 1, end: string.end - 1 }, 'quoted');
}

function decoded(range: Range, form: Template['form']): string {
  const text = textOf(range);
  if (form !== 'quoted') return text.replace(/([$%])\1\{/g, '$1{').normalize();
  if (text.includes('\n')) throw failureAt(range, 'a quoted string must end on the line where it starts');
  return text
    .replace(/([$%])\1\{|\\(u.{4}|U.{8}|.)/g, (_, sign: string | undefined, code: string) => {
      if (sign) return `${sign}{`;
      const point = Number.parseInt(code.slice(1), 16);
      const character = point <= 0x10ffff ? String.fromCodePoint(point) : ESCAPES[code];
      if (character === undefined) throw failureAt(range, NOT_HCL);
      return character;
    })
    .normalize();
}

export function templateOf(node: Node, read: ReadExpression): Template {
  const { file, start, end, children } = node;
  let form: Template['form'] = 'quoted';
  let inside = { file, start: start + 1, end: end - 1 };
  if (node.type === 'heredoc_template') {
    form = file.text.startsWith('<<-', start) ? 'indented heredoc' : 'heredoc';
    inside = { file, start: file.text.indexOf('\n', start) + 1, end: file.text.lastIndexOf('\n', end - 1) + 1 };
  }
  return { kind: 'template', form, file, start, end, parts: templateParts(form, inside, children, read) };
}

export function loopOf(intro: Node, read: ReadExpression): Loop {
  const names = childrenOf(intro, 'identifier').map(textOf);
  return { keyName: names.at(-2), valueName: names.at(-1) ?? '', collection: read(childOf(intro, 'expression')) };
}

export function templateParts(
  form: Template['form'],
  inside: Range,
  nodes: readonly Node[],
  read: ReadExpression,
): TemplatePart[] {
  const tokens = tokensOf(form, inside, nodes);
  strip(tokens);
  if (form === 'indented heredoc') unindent(tokens);
  return nest(tokens.values(), read).parts;
}

function tagsIn(nodes: readonly Node[]): Node[] {
  return nodes.flatMap((node) => {
    if (GROUPS.has(node.type)) return tagsIn(node.children);
    return node.type.startsWith('template_') ? [node] : [];
  });
}

function tokensOf(form: Template['form'], { file, start, end }: Range, nodes: readonly Node[]): Token[] {
  const tokens: Token[] = [];
  let position = start;
  const takeText = (until: number): void => {
    for (const [line] of file.text.slice(position, until).matchAll(/[^\n]*\n|[^\n]+/g)) {
      const range = { file, start: position, end: position + line.length };
      tokens.push({ kind: 'text', ...range, text: decoded(range, form) });
      position = range.end;
    }
  };
  for (const tag of tagsIn(nodes)) {
    takeText(tag.start);
    tokens.push(tag);
    position = tag.end;
  }
  takeText(end);
  return tokens;
}

function strip(tokens: readonly Token[]): void {
  for (const [index, token] of tokens.entries()) {
    if (token.kind === 'text') continue;
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    if (before?.kind === 'text' && token.children[1]?.type === 'strip_marker') before.text = before.text.trimEnd();
    if (after?.kind === 'text' && token.children.at(-2)?.type === 'strip_marker') after.text = after.text.trimStart();
  }
}

/** Takes away the indentation that all lines share. A blank line neither counts nor changes. */
function unindent(tokens: readonly Token[]): void {
  const lines: Text[] = [];
  let shared = Number.POSITIVE_INFINITY;
  let startsLine = true;
  for (const token of tokens) {
    if (token.kind !== 'text') {
      if (startsLine) return;
      continue;
    }
    const endsLine = token.text.endsWith('\n');
    const rest = token.text.trimStart();
    if (startsLine && (rest !== '' || !endsLine)) {
      shared = Math.min(shared, token.text.length - rest.length);
      lines.push(token);
    }
    startsLine = endsLine;
  }
  for (const line of lines) line.text = line.text.slice(shared);
}

/** The parts up to the tag that closes them, with neighbouring lines joined. */
function nest(tokens: Iterator<Token, undefined>, read: ReadExpression): { parts: TemplatePart[]; closer?: Node } {
  const parts: TemplatePart[] = [];
  for (let token = tokens.next().value; token; token = tokens.next().value) {
    const last = parts.at(-1);
    if (token.kind === 'text') {
      if (last?.kind === 'text') Object.assign(last, { end: token.end, text: last.text + token.text });
      else parts.push(token);
    } else if (token.type === 'template_interpolation') {
      parts.push({ kind: 'interpolation', ...span(token, token), value: read(childOf(token, 'expression')) });
    } else if (token.type === 'template_for_start') {
      const body = nest(tokens, read);
      parts.push({ kind: 'for', ...span(token, body.closer ?? token), ...loopOf(token, read), parts: body.parts });
    } else if (token.type === 'template_if_intro') {
      const first = nest(tokens, read);
      const second = first.closer?.type === 'template_else_intro' ? nest(tokens, read) : { ...first, parts: [] };
      const condition = read(childOf(token, 'expression'));
      parts.push({
        kind: 'if',
        ...span(token, second.closer ?? token),
        condition,
        whenTrue: first.parts,
        whenFalse: second.parts,
      });
    } else return { parts, closer: token };
  }
  return { parts };
}
