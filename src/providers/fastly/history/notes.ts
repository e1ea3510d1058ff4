import type { Mask } from '../../../core/secrets/mask.ts';
import { areNotesSecret } from '../../../core/secrets/notes.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { authorsNotes, type NoteOf } from '../../kit/read/authors-notes.ts';
import type { Service } from '../api/schemas.ts';
import { recordedBy } from '../read/versions.ts';

/** The versions' comments, which the list of services has. Where state or the configuration calls them secret, none. */
export function notesOf(service: Service, main: Resource | undefined, mask: Mask): NoteOf {
  if (areNotesSecret([main?.secretPaths ?? []])) return () => undefined;
  const versions = service.versions.map(({ number, comment }) => ({ number, note: comment }));
  return authorsNotes({ versions, applied: { note: recordedBy(main).comment } }, mask);
}
