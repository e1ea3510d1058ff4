// Finds the characters that would let two different values look the same.

export interface Invisible {
  from: number;
  to: number;
  name: string;
  /** Shown in the character's place. A space or a tab has none: it keeps its width, and is drawn over. */
  label?: string;
}

const NAMED: Readonly<Record<string, readonly [label: string, name: string]>> = {
  '\n': ['LF', 'line feed'],
  '\r': ['CR', 'carriage return'],
  '\u00a0': ['NBSP', 'no-break space'],
  '\u00ad': ['SHY', 'soft hyphen'],
  '\u200b': ['ZWSP', 'zero-width space'],
  '\u200c': ['ZWNJ', 'zero-width non-joiner'],
  '\u200d': ['ZWJ', 'zero-width joiner'],
  '\u200e': ['LRM', 'left-to-right mark'],
  '\u200f': ['RLM', 'right-to-left mark'],
  '\u202d': ['LRO', 'left-to-right override'],
  '\u202e': ['RLO', 'right-to-left override'],
  '\ufeff': ['BOM', 'byte order mark'],
};

const UNSEEN = String.raw`(?![ \t])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]`;
/** An accent that is a character of its own, or a Cyrillic or Greek letter in a Latin word. */
const LOOK_ALIKE = String.raw`[\u0300-\u036f]|(?<=[A-Za-z])[\p{sc=Cyrl}\p{sc=Grek}]|[\p{sc=Cyrl}\p{sc=Grek}](?=[A-Za-z])`;
const SUSPECT = new RegExp(String.raw`(?<blank> +|\t)|(?<unseen>${UNSEEN})|${LOOK_ALIKE}`, 'gu');

/** Spaces count at the end of a line, and at the start of one that is not indented code. */
export function invisiblesIn(line: string, { isIndented = false } = {}): Invisible[] {
  const end = line.trimEnd().length;
  return [...line.matchAll(SUSPECT)].flatMap(({ 0: text, index: from, groups }): Invisible[] => {
    const place = { from, to: from + text.length };
    if (text === '\t') return [{ ...place, name: 'tab' }];
    if (groups?.blank) {
      if (from >= end) return [{ ...place, name: 'trailing space' }];
      return from === 0 && !isIndented ? [{ ...place, name: 'leading space' }] : [];
    }
    const code = `U+${text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
    const [label, name] = NAMED[text] ?? [code, groups?.unseen ? 'invisible character' : 'look-alike character'];
    return [{ ...place, label, name: `${name}, ${code}` }];
  });
}

/** For plain text, where nothing can be drawn: `a⟨ZWSP⟩b`. */
export function spellOut(text: string): string {
  return invisiblesIn(text).reduceRight(
    (spelled, { from, to, label }) =>
      `${spelled.slice(0, from)}${label ? `⟨${label}⟩` : text[from] === '\t' ? '⟨TAB⟩' : '␠'.repeat(to - from)}${spelled.slice(to)}`,
    text,
  );
}
