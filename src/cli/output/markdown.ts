import type { CodeLocation } from '../../core/code/code.ts';
import { fileAndLine } from '../../core/code/location.ts';
import { codeSpan, escapeMarkdown, splitAtCode } from '../../core/text/markdown.ts';
import { printable } from '../terminal.ts';

export function asText(text: string): string {
  return escapeMarkdown(printable(text));
}

/** Inside a code span nothing is markup. */
export function asCode(text: string): string {
  return codeSpan(printable(text));
}

/** Driftline's own sentences mark commands with backticks, and those must stay fit to copy. */
export function asProse(text: string): string {
  return splitAtCode(text)
    .map((part, index) => (index % 2 === 1 ? asCode(part) : asText(part)))
    .join('');
}

/** To follow what it locates. Empty without a location. */
export function atLine(location: CodeLocation | undefined): string {
  if (!location) return '';
  const text = asCode(fileAndLine(location));
  return location.url ? ` · [${text}](<${location.url.replace(/[<>\\\s]/g, encodeURIComponent)}>)` : ` · ${text}`;
}
