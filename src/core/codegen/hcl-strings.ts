import { interpolated, isProse } from './text.ts';

const ESCAPES: Readonly<Record<string, string>> = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** An HCL string literal in which nothing is interpolated. */
export function quoteHcl(text: string): string {
  const escaped = text
    .replace(/["\\]|(?! )[\p{C}\p{Z}]/gu, (character) => ESCAPES[character] ?? unicodeEscape(character))
    .replace(/([$%])\{/g, '$1$1{');
  return `"${escaped}"`;
}

/** A heredoc that evaluates to exactly this text, which has no carriage return. Nothing may follow it on its line. */
export function heredoc(text: string, { isEnclosed = false } = {}): string {
  let terminator = 'EOT';
  while (text.includes(terminator)) terminator += '_';
  const escaped = text.replace(/([$%])\{/g, '$1$1{');
  if (!text.endsWith('\n')) return `chomp(<<${terminator}\n${escaped}\n${terminator}\n)`;
  const bare = `<<${terminator}\n${escaped}${terminator}`;
  return isEnclosed ? `(${bare}\n)` : bare;
}

export function hclTemplate(parts: readonly string[], between: readonly string[]): string {
  // In parentheses, a heredoc can be followed by a comma or a comment.
  const quote = (text: string): string => (isProse(text) ? heredoc(text, { isEnclosed: true }) : quoteHcl(text));
  return interpolated(parts, between, quote);
}

function unicodeEscape(character: string): string {
  // Half of a surrogate pair is no character, and HCL refuses it.
  const hex = /\p{Cs}/u.test(character) ? 'fffd' : (character.codePointAt(0) ?? 0).toString(16);
  return hex.length > 4 ? `\\U${hex.padStart(8, '0')}` : `\\u${hex.padStart(4, '0')}`;
}
