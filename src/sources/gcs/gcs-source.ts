import { discover, looksLikeState } from '../object-store/discover.ts';
import { asFolder } from '../object-store/object-store.ts';
import type { Source, SourceContext } from '../source.ts';
import { gcsStore } from './gcs-store.ts';
import type { GcsSettings } from './settings.ts';

/** The states under `prefix`. Terraform names each after its workspace. */
export function gcsSource(settings: GcsSettings, context: SourceContext): Source {
  const store = gcsStore(settings, context);
  // Terraform drops a leading slash too.
  const folder = asFolder(settings.prefix?.replace(/^\/+/, ''));
  return { name: store.nameOf(folder), list: async () => discover(store, await store.list(folder), looksLikeState) };
}
