// A value as source text, in the manner of the code around it.
import { heredoc, quoteHcl } from '../../core/codegen/hcl-strings.ts';
import { type Attribute, type Expression, is, type Mapping } from '../../core/codegen/syntax.ts';
import { isProse } from '../../core/codegen/text.ts';
import { oncePerObject } from '../../core/collections.ts';
import type { SourceFile } from '../parse/syntax.ts';
import { blocksOf, itemsOf, membersOf } from './expressions.ts';
import { indentAt, lineEnding } from './text-edits.ts';

export interface Style {
  syntax: 'hcl' | 'json';
  newline: string;
  /** Of the line that the value starts on. */
  indent: string;
  /** What each level adds to it. */
  step: string;
  isInline: boolean;
  /** Between a key and its value. */
  assign: string;
  quotesKeys: boolean;
}

const LONGEST_INLINE_LIST = 80;
const KEYWORDS = ['for', 'null', 'true', 'false'];

export const styleOf = oncePerObject(({ path, text }: SourceFile): Style => {
  const syntax = /\.(tf|tofu|tfvars|hcl)$/.test(path) || !/^\uFEFF?\s*[[{]/.test(text) ? 'hcl' : 'json';
  const step = indentAt(text, text.search(/(?<=[[{]\r?\n)[ \t]+\S/) + 1) || '  ';
  const isHcl = syntax === 'hcl';
  return {
    syntax,
    newline: lineEnding(text),
    indent: '',
    step,
    isInline: false,
    assign: isHcl ? ' = ' : ': ',
    quotesKeys: !isHcl,
  };
});

export function deeper(style: Style): Style {
  return { ...style, indent: style.indent + style.step };
}

export function write(value: Expression, style: Style): string {
  if (typeof value === 'string') return quote(value, style);
  if (typeof value !== 'object' || value === null) return String(value);
  switch (value.kind) {
    case 'json':
      return `jsonencode(${write(value.document, style)})`;
    case 'reference':
      return `${value.type}.${value.name}${value.key === undefined ? '' : `[${write(value.key, style)}]`}.id`;
    case 'list': {
      const items = itemsOf(value).map((item) => write(item, deeper(style)));
      const inline = items.join(', ');
      const fits = inline.length <= LONGEST_INLINE_LIST && !inline.includes('\n');
      if (style.isInline || fits) return `[${inline}]`;
      return enclose(
        '[]',
        items.map((item, index) => (style.syntax === 'hcl' || index < items.length - 1 ? `${item},` : item)),
        style,
      );
    }
    case 'mapping': {
      const items = [...membersOf(value).values()].map((member) => writeItem(member.name, member.value, deeper(style)));
      if (style.isInline && items.length > 0) return `{ ${items.join(', ')} }`;
      return enclose(
        '{}',
        items.map((item, index) => (style.syntax !== 'hcl' && index < items.length - 1 ? `${item},` : item)),
        style,
      );
    }
    default:
      throw new Error('A stand-in for a secret is never written');
  }
}

export function writeItem(name: string, value: Expression, style: Style): string {
  const isBare = !style.quotesKeys && /^[A-Za-z_][\w-]*$/.test(name) && !KEYWORDS.includes(name);
  return `${isBare ? name : quote(name, style)}${style.assign}${write(value, style)}`;
}

/** The lines of an attribute, or of blocks, in a body. Only the first is not indented. */
export function writeMember({ name, value, isBlock }: Attribute, style: Style): string {
  if (!isBlock) return `${name} = ${writeAlone(value, style)}`;
  const blocks = blocksOf(value).filter((block) => is('mapping', block));
  return blocks.map((block) => `${name} ${writeBody(block, style)}`).join(style.newline + style.indent);
}

/** For a value that ends its line, where a heredoc can stand. A file's carriage returns would become part of one. */
export function writeAlone(value: Expression, style: Style): string {
  const isHeredoc = typeof value === 'string' && isProse(value) && style.syntax === 'hcl' && style.newline === '\n';
  return isHeredoc ? heredoc(value) : write(value, style);
}

function writeBody(block: Mapping, style: Style): string {
  const members = [...membersOf(block).values()].filter(({ isDefault, value }) => !isDefault && value !== null);
  const sorted = members.toSorted((a, b) => Number(a.isBlock ?? false) - Number(b.isBlock ?? false));
  return enclose('{}', sorted.map((member) => writeMember(member, deeper(style))).filter(Boolean), style);
}

function enclose(brackets: string, lines: readonly string[], { newline, indent, step }: Style): string {
  if (lines.length === 0) return brackets;
  return `${brackets[0]}${lines.map((line) => newline + indent + step + line).join('')}${newline}${indent}${brackets[1]}`;
}

export function quote(text: string, { syntax }: Style): string {
  return syntax === 'hcl' ? quoteHcl(text) : JSON.stringify(text);
}

export function escapeTemplate(text: string): string {
  return text.replace(/([$%])\{/g, '$1$1{');
}
