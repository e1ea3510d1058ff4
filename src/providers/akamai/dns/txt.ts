// A TXT record's data is a row of strings, in the syntax of a zone file.

const TOKEN = /[\s()]+|;.*|"((?:[^"\\]|\\.)*)"|((?:[^\s"\\;()]|\\.)+)/gsy;

/** Undefined where a quote or an escape is not closed. Outside quotes, a space ends a string and a semicolon ends all. */
export function stringsIn(text: string): string[] | undefined {
  const tokens = [...text.matchAll(TOKEN)];
  if (tokens.reduce((length, [token]) => length + token.length, 0) < text.length) return undefined;
  return tokens.flatMap(([, quoted, bare]) => quoted ?? bare ?? []).map(unescaped);
}

function unescaped(text: string): string {
  return text.replace(/\\(?:(\d{3})|(.))/gs, (_, code, character) => character ?? String.fromCharCode(Number(code)));
}

export function inQuotes(text: string): string {
  const escaped = text
    .replace(/["\\]/g, '\\$&')
    .replace(/[^ -~\u0100-\uffff]/g, (one) => `\\${String(one.charCodeAt(0)).padStart(3, '0')}`);
  return `"${escaped}"`;
}

export function isUnquoted(text: string): boolean {
  return !text.trimStart().startsWith('"');
}

/** Text without quotes is meant as it stands, with its spaces and semicolons. */
export function canonicalText(text: string): string {
  return (stringsIn(isUnquoted(text) ? `"${text}"` : text) ?? [text]).map(inQuotes).join(' ');
}

/** What the provider makes of a canonical text when the code gives it without its quotes. */
export function sentUnquoted(canonical: string): string {
  return stringsIn(canonical.slice(1, -1))?.map(inQuotes).join(' ') || canonical;
}
