import { codeSpan, splitAtCode } from '../../core/code-span.ts';
import { printable } from '../terminal.ts';

/** Configuration text must not become markup, a link or a mention. */
export function asText(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]<>|~#&!$]/g, '\\$&')
    .replace(/@|:(?=\/\/)|(?<=www)\./g, '$&&#8203;');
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
