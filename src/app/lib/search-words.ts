/** An alert gives the URL that failed, so a URL stands for its hostname. */
export function wordsOf(query: string): string[] {
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  return words.map((word) => /^https?:\/\/([^/:?#]+)/.exec(word)?.[1] ?? word);
}

export function hasWords(text: string, words: readonly string[]): boolean {
  return words.every((word) => text.includes(word));
}
