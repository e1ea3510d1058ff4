/** `1 backend`, `2 backends`. */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function quoted(name: string): string {
  return `“${name}”`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const LIST = new Intl.ListFormat('en-GB');

/** `“a”, “b” and “c”`. */
export function quotedList(names: readonly string[]): string {
  return LIST.format(names.map(quoted));
}

export function camelCase(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** At most `limit` UTF-16 units, and never half a character. */
export function shortened(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** Such as "a and 2 other resources". */
export function firstAndOthers([first = '', ...others]: readonly string[], noun: string): string {
  return others.length > 0 ? `${first} and ${count(others.length, `other ${noun}`)}` : first;
}

/** Such as "2026-03-01 14:05 UTC". */
export function utcMinute(instant: number): string {
  return `${new Date(instant).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}
