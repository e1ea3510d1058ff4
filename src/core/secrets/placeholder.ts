// What stands in a text where a secret was.
import { credentialsIn, randomWordsIn, type Span } from './credentials.ts';

const PLACEHOLDER = /‹secret(?: [\da-f]{8,32})?›/;

/** With a digest, a changed secret is a changed placeholder. */
export function placeholder(digest?: string): string {
  return digest ? `‹secret ${digest}›` : '‹secret›';
}

export function hasPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}

/** The text between the placeholders. */
export function splitAtPlaceholders(text: string): string[] {
  return text.split(PLACEHOLDER);
}

/** The digest of a whole key, which ends its masked form. */
export function digestOfKey(key: string): string | undefined {
  return /‹secret ([\da-f]{32})›$/.exec(key)?.[1];
}

/** Spans that overlap are replaced as one. */
export function replaceSpans(text: string, spans: readonly Span[], replace: (secret: string) => string): string {
  const merged: [number, number][] = [];
  for (const [from, to] of spans.toSorted(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else if (from < to) merged.push([from, to]);
  }
  const parts = merged.map(
    ([from, to], index) => text.slice(merged[index - 1]?.[1] ?? 0, from) + replace(text.slice(from, to)),
  );
  return parts.join('') + text.slice(merged.at(-1)?.[1] ?? 0);
}

/** For prose that is never compared: a note, a reason, an error, a line of the log. */
export function redact(text: string, mark = placeholder()): string {
  return replaceSpans(text, [...credentialsIn(text), ...randomWordsIn(text)], () => mark);
}
