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
