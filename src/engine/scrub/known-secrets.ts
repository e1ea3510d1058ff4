import type { Span } from '../../core/secrets/credentials.ts';
import { placeholder, replaceSpans } from '../../core/secrets/placeholder.ts';

const SHORTEST = 4;
/** A word may be in a sentence by chance, unless it stands in quotes or in a path. */
const WORDS = /^([a-z ]+|.{0,7})$/is;
const OPENING = /(["“]|› )$/;

/** Finds the values that have been masked where a sentence quotes them, in time that is linear in the sentence. */
export class KnownSecrets {
  readonly #spellings = new Set<string>();
  readonly #lengthsByStart = new Map<string, Set<number>>();

  add(secret: string): void {
    if (secret.length < SHORTEST) return;
    const inJson = JSON.stringify(secret).slice(1, -1);
    for (const spelling of [secret, inJson, encodeURIComponent(secret.toWellFormed())]) {
      const start = spelling.slice(0, SHORTEST);
      this.#spellings.add(spelling);
      this.#lengthsByStart.set(start, (this.#lengthsByStart.get(start) ?? new Set()).add(spelling.length));
    }
  }

  removedFrom(text: string): string {
    const spans: Span[] = [];
    for (let at = 0; this.#spellings.size > 0 && at < text.length; at++)
      for (const length of this.#lengthsByStart.get(text.slice(at, at + SHORTEST)) ?? []) {
        const found = text.slice(at, at + length);
        if (this.#spellings.has(found) && (!WORDS.test(found) || OPENING.test(text.slice(Math.max(0, at - 2), at))))
          spans.push([at, at + length]);
      }
    return replaceSpans(text, spans, () => placeholder());
  }
}
