import { isUnder } from '../value/glob.ts';
import type { Path } from '../value/value.ts';

/** The attributes under which a state has a version's note. */
const NOTE_ATTRIBUTES = ['version_comment', 'version_notes'];

/** Given the secret paths of each of a service's resources: whether what authors wrote on its versions is a secret. */
export function areNotesSecret(secrets: Iterable<readonly Path[]>): boolean {
  return [...secrets].some((paths) => paths.some((path) => NOTE_ATTRIBUTES.some((name) => isUnder([name], path))));
}
