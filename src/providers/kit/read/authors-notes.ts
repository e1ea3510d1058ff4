import type { ServiceEvent } from '../../../core/episode/event.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { maskByRuleAt } from '../../../core/secrets/masking-rule.ts';
import { shortened } from '../../../core/text/words.ts';
import { prose } from '../../../core/value/fields.ts';
import { isSameValue, readableText, type Value } from '../../../core/value/value.ts';

const LONGEST_NOTE = 300;
const TABLE = { note: prose() };

export interface NotedVersions {
  versions: readonly { number: number; note?: string }[];
  /** The version that an apply wrote, and the note that state has. Neither is a person's reason. */
  applied: { version?: number; note?: Value };
}

/** What a version's own author wrote on it, masked and on one line, by a label such as "v12". */
export type NoteOf = (version: string | undefined) => string | undefined;

/** A new version starts with its source's note, and no CDN records the source. So a text is the first version's that has it. */
export function authorsNotes({ versions, applied }: NotedVersions, mask: Mask): NoteOf {
  const firstWith = new Map<string, number>();
  for (const { number, note } of versions)
    if (note?.trim()) firstWith.set(note, Math.min(number, firstWith.get(note) ?? number));
  const written = new Map([...firstWith].map(([note, number]) => [`v${number}`, note]));
  return (version = '') => {
    const note = written.get(version);
    if (note === undefined || version === `v${applied.version}`) return undefined;
    return shownNote(note, mask, applied.note);
  };
}

/** Masked, and on one line. Undefined if it is the one that is `known`. */
export function shownNote(note: string, mask: Mask, known?: Value): string | undefined {
  const masked = maskByRuleAt(TABLE, { path: ['note'], value: note }, mask);
  const text = isSameValue(masked, known) ? undefined : readableText(masked);
  // Cut only once it is masked, since half a key is no longer recognised.
  return text && shortened(text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim(), LONGEST_NOTE);
}

/** A note says why a version was made, and not why someone went back to it. `events` are oldest first. */
export function withNotes(events: readonly ServiceEvent[], noteOf: NoteOf): ServiceEvent[] {
  const seen = new Set<string | undefined>();
  return events.map((event) => {
    const note = event.kind === 'activation' && !seen.has(event.version) && noteOf(event.version);
    seen.add(event.version);
    return note ? { ...event, note } : event;
  });
}
