// Configuration text in code is only ever text: in a string, a comment, a name or a shell word.
import { placeholder } from '../secrets/placeholder.ts';
import type { Path } from '../value/value.ts';

const INVISIBLE = /(?! )[\p{C}\p{Z}]/gu;

/** Nothing in the result can end a line comment, or reorder what the reader sees. */
export function oneLine(text: string): string {
  return text.replace(INVISIBLE, (character) =>
    character
      .split('')
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .join(''),
  );
}

export function quoteJs(text: string): string {
  return oneLine(JSON.stringify(text));
}

export function templateLiteral(text: string): string {
  return `\`${text.replace(/[\\`]|\$(?=\{)/g, '\\$&')}\``;
}

/** Whether it has several lines, and no other character that an editor or a clipboard could change. */
export function isProse(text: string): boolean {
  return text.trim().includes('\n') && text.replace(/[\n\t]/g, '').search(INVISIBLE) < 0;
}

/** Quotes the parts as one text, with `${code}` between them. No part before the last may end in `$`. */
export function interpolated(
  parts: readonly string[],
  between: readonly string[],
  quote: (text: string) => string,
): string {
  const gap = placeholder();
  return quote(parts.join(gap))
    .split(gap)
    .map((part, index) => (index === 0 ? part : `\${${between[index - 1]}}${part}`))
    .join('');
}

/** One word for a POSIX shell. */
export function quoteShell(text: string): string {
  return /^[\w/][\w/:,.@-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

const LONGEST_NAME = 80;

/** Hands out names that are valid in HCL and TypeScript, and never the same one twice. */
export class Names {
  readonly #taken: Set<string>;

  constructor(taken: Iterable<string> = []) {
    this.#taken = new Set(taken);
  }

  from(words: Path): string {
    const parts = words
      .join(' ')
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? ['unnamed'];
    const base = parts
      .join('_')
      .slice(-LONGEST_NAME)
      .replace(/^(?=\d)/, '_');
    let name = base;
    for (let number = 2; this.#taken.has(name); number++) name = `${base}_${number}`;
    this.#taken.add(name);
    return name;
  }
}
