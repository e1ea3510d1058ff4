import type { Mask } from '../../../core/secrets/mask.ts';
import { authorsNotes, type NoteOf } from '../../kit/read/authors-notes.ts';
import type { ManagedService } from '../../provider.ts';
import { versionRolesOf } from '../compare/version-roles.ts';
import type { LiveAsset } from '../read/asset-reader.ts';

/** The versions' notes, which the list of versions has. */
export function notesOf(service: ManagedService, live: LiveAsset, mask: Mask): NoteOf {
  const versions = live.versions.map(({ version, note }) => ({ number: version, note }));
  return authorsNotes({ versions, applied: { version: versionRolesOf(service, live).described } }, mask);
}
