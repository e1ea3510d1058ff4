import { splitAtCode } from '../../core/advice.ts';
import { printable } from '../terminal.ts';

/** Configuration text must not become markup, a link or a mention. */
export function asText(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]<>|~#&!$]/g, '\\$&')
    .replace(/@|:(?=\/\/)|(?<=www)\./g, '$&&#8203;');
}

/** Inside a code span nothing is markup. Its fence is longer than any run of backticks in it. */
export function asCode(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, padding] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return `${fence}${padding}${printable(text)}${padding}${fence}`;
}

/** Driftline's own sentences mark commands with backticks, and those must stay fit to copy. */
export function asProse(text: string): string {
  return splitAtCode(text)
    .map((part, index) => (index % 2 === 1 ? asCode(part) : asText(part)))
    .join('');
}
