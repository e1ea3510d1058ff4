import type { Keeping, KeepLive } from '../../../core/codegen/keeping.ts';
import { codePathOf, fieldPathsOf } from '../../../core/codegen/places.ts';
import { spellingsOf } from '../../../core/codegen/spellings.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Provider } from '../../provider.ts';
import type { Kinds } from '../kinds.ts';

export type Spelt = Pick<Provider, 'keepLive' | 'codeChanges' | 'codePath' | 'fieldPaths'>;

/** All that is known of a CDN's code follows from its snippets. */
export function speltBy(keepLive: KeepLive, kinds: Kinds): Spelt {
  const ownerOf = (resource: Resource): Pick<Keeping, 'resource' | 'table'> => ({
    resource,
    table: kinds.tableOf(resource) ?? {},
  });
  return {
    keepLive,
    codeChanges: (keeping) => spellingsOf(keepLive, keeping),
    codePath: (resource, path) => codePathOf(keepLive, ownerOf(resource), path),
    fieldPaths: (resource, place) => fieldPathsOf(keepLive, ownerOf(resource), place),
  };
}
