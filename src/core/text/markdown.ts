// Text in Markdown. Driftline's own sentences also mark what is typed with its backticks.

/** Configuration text must not become markup, a link or a mention. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>|~#&!$]/g, '\\$&').replace(/@|:(?=\/\/)|(?<=www)\./g, '$&&#8203;');
}

/** The fence is longer than any run of backticks in the text. */
export function codeSpan(text: string): string {
  const longest = mostBackticksIn(text);
  const [fence, padding] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return `${fence}${padding}${text}${padding}${fence}`;
}

/** The lines of a diff, set under the list item before them. */
export function diffBlock(lines: readonly string[] = []): string[] {
  const fence = '`'.repeat(Math.max(3, mostBackticksIn(lines.join('\n')) + 1));
  return lines.length > 0 ? [`${fence}diff`, ...lines, fence].map((line) => `  ${line}`) : [];
}

function mostBackticksIn(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
}

const SPAN = /(?<=^|[ (])(?:`([^`]+)`|(``+) (.+?) \2)(?=$|[ .,:)])/g;

/** Every other part is what a span holds. Two are never adjacent, whatever backticks a name holds. */
export function splitAtCode(sentence: string): string[] {
  const parts: string[] = [];
  let end = 0;
  for (const { 0: span, 1: plain, 3: padded, index } of sentence.matchAll(SPAN)) {
    parts.push(sentence.slice(end, index), plain ?? padded ?? '');
    end = index + span.length;
  }
  return [...parts, sentence.slice(end)];
}
