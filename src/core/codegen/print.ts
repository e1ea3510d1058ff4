// The layout that HCL and TypeScript share. A grammar supplies what differs.
import {
  type Attribute,
  type Expression,
  isNote,
  type List,
  type Member,
  note,
  type Reference,
  type Variable,
} from './syntax.ts';
import { isProse, oneLine } from './text.ts';

export interface Grammar {
  comment: string;
  hasBlocks: boolean;
  /** What follows a name, and what follows its value. */
  assign: string;
  separator: string;
  key(name: string): string;
  quote(text: string): string;
  /** For text of several lines, where that can be written as it is. */
  prose?(text: string): string;
  json(document: Expression, indent: string): string;
  variable(variable: Variable): string;
  /** Joins texts with the code that goes between them. */
  template(parts: string[], between: string[]): string;
  reference(reference: Reference): string;
}

const STEP = '  ';
const LONGEST_INLINE_LIST = 72;

export function print(value: Expression, grammar: Grammar, indent = ''): string {
  if (typeof value === 'string') return grammar.quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  switch (value.kind) {
    case 'variable':
      return grammar.variable(value);
    case 'template': {
      const variable = (): string => grammar.variable({ kind: 'variable', path: value.path, type: 'string' });
      return grammar.template(value.parts, value.parts.slice(1).map(variable));
    }
    case 'reference':
      return grammar.reference(value);
    case 'json':
      return grammar.json(value.document, indent);
    case 'list':
      return printList(value, grammar, indent);
    case 'mapping': {
      const lines = printMembers(value.members, grammar, indent + STEP);
      return enclose('{}', lines, value.isPartial, grammar, indent);
    }
  }
}

/** JSON's own punctuation, which both languages accept, so that a rule can also go into a JSON file. */
export function asJson(grammar: Grammar): Grammar {
  return { ...grammar, assign: ':', separator: ',', prose: undefined, key: jsonKey(grammar) };
}

function jsonKey({ key, quote }: Grammar): Grammar['key'] {
  return (name) => (key(name) === name ? quote(name) : key(name));
}

function printList({ items, isPartial }: List, grammar: Grammar, indent: string): string {
  const inner = indent + STEP;
  const printed = items.map((item) => (isNote(item) ? comment(item.text, grammar) : print(item, grammar, inner)));
  const inline = printed.join(', ');
  if (!isPartial && !items.some(isNote) && !inline.includes('\n') && inline.length <= LONGEST_INLINE_LIST)
    return `[${inline}]`;
  const last = items.findLastIndex((item) => !isNote(item));
  const lines = items.map((item, index) => inner + printed[index] + (isNote(item) || index === last ? '' : ','));
  return enclose('[]', lines, isPartial, grammar, indent);
}

function printMembers(members: readonly Member[], grammar: Grammar, indent: string): string[] {
  const last = members.findLastIndex((member) => !isNote(member));
  const isAligned = (member: Member): member is Attribute => !isNote(member) && !member.isBlock;
  const widths = members.filter(isAligned).map(({ name }) => grammar.key(name).length);
  const width = grammar.assign === ':' ? 0 : widths.reduce((a, b) => Math.max(a, b), 0);

  return members.flatMap((member, index) => {
    if (isNote(member)) return indent + comment(member.text, grammar);
    if (member.isBlock && grammar.hasBlocks) return printBlocks(member, grammar, indent);
    const { name, value, remark } = member;
    const prose = typeof value === 'string' && isProse(value) ? grammar.prose?.(value) : undefined;
    // JSON allows no comma after its last member.
    const separator = index === last && !grammar.prose ? '' : grammar.separator;
    const line = `${indent}${grammar.key(name).padEnd(width)}${grammar.assign} ${prose ?? print(value, grammar, indent)}${separator}`;
    return remark && !prose ? `${line} ${comment(remark, grammar)}` : line;
  });
}

function printBlocks({ name, value, remark }: Attribute, grammar: Grammar, indent: string): string[] {
  const blocks = typeof value === 'object' && value?.kind === 'list' ? value.items : [value];
  return [...(remark ? [note(remark)] : []), ...blocks].map(
    (block) => indent + (isNote(block) ? comment(block.text, grammar) : `${name} ${print(block, grammar, indent)}`),
  );
}

function enclose(
  pair: string,
  lines: string[],
  isPartial: boolean | undefined,
  grammar: Grammar,
  indent: string,
): string {
  const rest = indent === '' ? '… and the rest as it is' : '…';
  const all = isPartial ? [...lines, indent + STEP + comment(rest, grammar)] : lines;
  return all.length === 0 ? pair : `${pair[0]}\n${all.join('\n')}\n${indent}${pair[1]}`;
}

export function comment(text: string, grammar: Pick<Grammar, 'comment'>): string {
  return `${grammar.comment} ${oneLine(text)}`;
}
