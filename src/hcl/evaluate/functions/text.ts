import { once } from '../../../core/collections.ts';
import type { Traced } from '../traced.ts';
import { asBoolean, isNull } from '../values.ts';
import type { Arguments, Definition } from './arguments.ts';
import { jsonOf } from './documents.ts';

const segmenter = once(() => new Intl.Segmenter());
const LONGEST_INSPECTED = 2000;

/** Terraform counts what a reader takes for one character. */
export function charactersOf(args: Arguments, index: number): string[] {
  const text = args.text(index);
  args.spend(text.length >> 2);
  if (/^[\t\n -~]*$/.test(text)) return text.split('');
  if (text.length > LONGEST_INSPECTED) args.unsupported('it counts the characters of a long text');
  return Array.from(segmenter().segment(text), ({ segment }) => segment);
}

function textual(apply: (text: string, args: Arguments) => string | boolean): Definition {
  return (args) => args.result(apply(args.text(0), args));
}

/** Go maps each character by itself, and never to several. */
function recased(text: string, change: (character: string) => string): string {
  return text.replace(/./gsu, (character) =>
    change(character).length === character.length ? change(character) : character,
  );
}

function trimmed(text: string, isCut: (character: string) => boolean, { start = true } = {}): string {
  const characters = [...text];
  const first = start ? characters.findIndex((each) => !isCut(each)) : 0;
  return characters.slice(first, characters.findLastIndex((each) => !isCut(each)) + 1).join('');
}

function split(text: string, separator: string): string[] {
  return separator === '' ? [...text] : text.split(separator);
}

function join(args: Arguments, parts: readonly string[], separator: string): string {
  args.spend(parts.length >> 2);
  args.allowLength(parts.reduce((length, part) => length + part.length + separator.length, 0));
  return parts.join(separator);
}

/** Characters and classes, of which one may repeat with `+`. These mean the same here as in Go, and match quickly. */
const ATOM = String.raw`(?:[\w ,:;=@/-]|\\[dw.*/+?$^]|\[\^?(?:[\w .,:*/-]|\\[dw.])+\])`;
const SIMPLE_PATTERN = new RegExp(String.raw`^\^?${ATOM}+(?:\+${ATOM}*)?\$?$`);

function replace(text: string, args: Arguments): string {
  const [search, replacement] = [args.text(1), args.text(2)];
  const pattern = /^\/(.*)\/$/s.exec(search)?.[1];
  if (pattern === undefined)
    return join(args, search === '' ? ['', ...text, ''].slice(text ? 0 : 1) : text.split(search), replacement);
  if (
    pattern.length < 100 &&
    text.length <= LONGEST_INSPECTED &&
    SIMPLE_PATTERN.test(pattern) &&
    !replacement.includes('$')
  ) {
    const expression = compiled(pattern);
    args.spend(text.length);
    if (expression) return join(args, text.split(expression), replacement);
  }
  return args.unsupported('it is computed by a regular expression');
}

function compiled(pattern: string): RegExp | undefined {
  try {
    return new RegExp(pattern, 'u');
  } catch {
    return undefined;
  }
}

function formatOne(args: Arguments, verb: string, value: Traced): string {
  args.whollyKnown(value);
  if (verb === 'v' && (value.kind !== 'scalar' || isNull(value))) return jsonOf(value);
  if (verb === 'd') return String(args.integer(value));
  if (verb === 't') return String(asBoolean(value) ?? args.fail());
  if (verb === 'q') return jsonOf({ ...value, kind: 'scalar', value: args.text(value) });
  // Go writes large and small numbers with an exponent.
  if (
    verb === 'v' &&
    value.kind === 'scalar' &&
    typeof value.value === 'number' &&
    !/^-?\d{1,6}$/.test(args.text(value))
  ) {
    args.unsupported('it is a number in a format that Driftline does not evaluate');
  }
  return args.text(value);
}

function format(args: Arguments, values: readonly Traced[]): Traced {
  let [next, used, length] = [0, 0, 0];
  const text = args
    .text(0)
    .replace(
      /%%|%(?:([-0]?)([1-9]\d?)?(?:\[([1-9]\d*)\])?([sdvqt]))?/g,
      (whole, flag?: string, width?: string, index?: string, verb?: string) => {
        if (whole === '%%') return '%';
        if (!verb) args.unsupported('it has a format that Driftline does not evaluate');
        next = index ? Number(index) : next + 1;
        used = Math.max(used, next);
        const part = formatOne(args, verb, values[next - 1] ?? args.fail('an argument is missing'));
        length += part.length;
        args.allowLength(length);
        if (!width) return part;
        if (/^-|[^ -~]/.test(part)) args.unsupported('it has a format that Driftline does not evaluate');
        return flag === '-' ? part.padEnd(Number(width)) : part.padStart(Number(width), flag || ' ');
      },
    );
  return used < values.length ? args.fail('format() is given too many arguments') : args.result(text);
}

function formatList(args: Arguments): Traced {
  const values = args.values.slice(1).map((value) => args.known(value));
  const [length = 1, ...others] = new Set(
    values.flatMap((value) => (value.kind === 'list' ? [value.items.length] : [])),
  );
  if (others.length > 0) args.fail('the lists differ in length');
  const row = (index: number): Traced[] =>
    values.map((value) => (value.kind === 'list' && value.items[index]) || value);
  return args.result(Array.from({ length }, (_, index) => format(args, row(index))));
}

export const TEXT_FUNCTIONS: Readonly<Record<string, Definition>> = {
  basename: textual((text) => text.split('/').findLast(Boolean) ?? (text ? '/' : '.')),
  chomp: textual((text) => trimmed(text, (each) => each === '\n' || each === '\r', { start: false })),
  endswith: textual((text, args) => text.endsWith(args.text(1))),
  format: (args) => format(args, args.values.slice(1)),
  formatlist: formatList,
  indent: (args) => {
    const width = args.integer(0) < 0 ? args.fail() : args.integer(0);
    args.allowLength(width);
    return args.result(join(args, args.text(1).split('\n'), `\n${' '.repeat(width)}`));
  },
  join: (args) => {
    const parts = args.values.slice(1).flatMap((value) => args.items(value));
    return args.result(
      join(
        args,
        parts.map((part) => args.text(part)),
        args.text(0),
      ),
    );
  },
  lower: textual((text) => recased(text, (each) => each.toLowerCase())),
  replace: textual(replace),
  split: (args) => {
    const parts = split(args.text(1), args.text(0));
    args.spend(parts.length);
    return args.result(parts.map((part) => args.result(part)));
  },
  startswith: textual((text, args) => text.startsWith(args.text(1))),
  strcontains: textual((text, args) => text.includes(args.text(1))),
  substr: (args) => {
    const rest = charactersOf(args, 0).slice(args.integer(1));
    return args.result((args.integer(2) < 0 ? rest : rest.slice(0, args.integer(2))).join(''));
  },
  title: textual((text) =>
    text.replace(/(?<![\w\P{ASCII}])./gu, (first) => recased(first, (each) => each.toUpperCase())),
  ),
  trim: textual((text, args) => {
    const cut = new Set(args.text(1));
    return trimmed(text, (each) => cut.has(each));
  }),
  trimprefix: textual((text, args) => (text.startsWith(args.text(1)) ? text.slice(args.text(1).length) : text)),
  trimspace: textual((text) => trimmed(text, (each) => /\p{White_Space}/u.test(each))),
  trimsuffix: textual((text, args) =>
    text.endsWith(args.text(1)) ? text.slice(0, text.length - args.text(1).length) : text,
  ),
  upper: textual((text) => recased(text, (each) => each.toUpperCase())),
};
