// Replacing stretches of a text, and finding the line around one.

/** Offsets into a text. `end` is one past the last character. */
export interface Span {
  start: number;
  end: number;
}

export interface TextEdit extends Span {
  text: string;
}

/** Insertions at one place keep their order. Removals may overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const parts: string[] = [];
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    parts.push(text.slice(done, edit.start), edit.text);
    done = Math.max(done, edit.end);
  }
  return parts.join('') + text.slice(done);
}

export function insertion(at: number, text: string): TextEdit {
  return { start: at, end: at, text };
}

export function lineEnding(text: string): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

/** What the regular expression, which is sticky, matches at an offset. */
export function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/** Where the line starts, if there is only blank space between there and the offset. */
export function startOfOwnLine(text: string, at: number): number | undefined {
  let start = at;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  return start === 0 || text[start - 1] === '\n' || (start === 1 && text[0] === '\uFEFF') ? start : undefined;
}

/** The blank space that begins the line with this offset. */
export function indentAt(text: string, at: number): string {
  return matchAt(/[ \t]*/y, text, at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1) ?? '';
}
