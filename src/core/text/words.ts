/** `1 backend`, `2 backends`. */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function quoted(name: string): string {
  return `“${name}”`;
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
