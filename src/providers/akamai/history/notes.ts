import type { Mask } from '../../../core/secrets/mask.ts';
import { areNotesSecret } from '../../../core/secrets/notes.ts';
import { authorsNotes, type NoteOf } from '../../kit/read/authors-notes.ts';
import type { ManagedService } from '../../provider.ts';
import { versionRolesOf } from '../compare/version-roles.ts';
import type { LiveAsset } from '../read/asset-reader.ts';

/** The versions' notes, which the list of versions has. Where the configuration calls them secret, none. */
export function notesOf(service: ManagedService, live: LiveAsset, mask: Mask): NoteOf {
  if (areNotesSecret(service.resources.map(({ secretPaths }) => secretPaths))) return () => undefined;
  const versions = live.versions.map(({ version, note }) => ({ number: version, note }));
  return authorsNotes({ versions, applied: { version: versionRolesOf(service, live).described } }, mask);
}
