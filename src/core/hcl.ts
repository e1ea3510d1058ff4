const ESCAPES: Readonly<Record<string, string>> = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** An HCL string literal in which nothing is interpolated. */
export function quoteHcl(text: string): string {
  const escaped = text
    .replace(/["\\]|(?! )[\p{C}\p{Z}]/gu, (character) => ESCAPES[character] ?? unicodeEscape(character))
    .replace(/([$%])\{/g, '$1$1{');
  return `"${escaped}"`;
}

function unicodeEscape(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  return hex.length > 4 ? `\\U${hex.padStart(8, '0')}` : `\\u${hex.padStart(4, '0')}`;
}
