// What people type or paste to find a service.

export function wordsOf(query: string): string[] {
  return query.toLowerCase().match(/\S+/g) ?? [];
}

export function hasWords(text: string, words: readonly string[]): boolean {
  return words.every((word) => text.includes(word));
}

/** The hostname in a URL, in `host/path`, `host:443` or `host.`: an alert gives it in any of these forms. */
export function hostnameIn(word: string): string | undefined {
  const bare = word.replace(/^[<("']+/, '').replace(/[>)"',;]$/, '');
  const hasScheme = /^https?:\/\//i.test(bare);
  // A path, such as an id of Azure's, has no host. Nor has "1.2", which would be read as an IP address.
  if (!hasScheme && !/^[^/:?#@]+\.\p{L}/u.test(bare)) return undefined;
  try {
    return new URL(hasScheme ? bare : `https://${bare}`).hostname.replace(/\.$/, '') || undefined;
  } catch {
    return undefined;
  }
}

/** Whether one of them is that hostname, or a wildcard over it. */
export function includesHostname(hostnames: readonly string[], hostname: string): boolean {
  return hostnames.some((one) => one === hostname || (one.startsWith('*.') && hostname.endsWith(one.slice(1))));
}

/** How far a name is from what was typed: 0 is the same, 1 starts with it, 2 has its words, and 3 has not. */
export function distanceOf(name: string, words: readonly string[]): number {
  const [text, phrase] = [name.toLowerCase(), words.join(' ')];
  if (text.startsWith(phrase)) return text === phrase ? 0 : 1;
  return hasWords(text, words) ? 2 : 3;
}
