import { Failure } from '../../core/failure.ts';
import { discover, looksLikeState } from '../object-store/discover.ts';
import { asFolder } from '../object-store/object-store.ts';
import type { Source, SourceContext, StateHandle } from '../source.ts';
import { blobStore } from './blob-store.ts';
import type { AzureBlobSettings } from './settings.ts';

/** Terraform appends this to the key with no separator. */
const WORKSPACE = /env:[^/]+$/;

/** The state at `key`, or the states under `prefix`, each with its workspaces. */
export function azureBlobSource(settings: AzureBlobSettings, context: SourceContext): Source {
  const { key } = settings;
  const store = blobStore(settings, context);
  const start = key ?? asFolder(settings.prefix);

  function isState(candidate: string): boolean {
    const base = candidate.replace(WORKSPACE, '');
    return key ? candidate === key || base === key : looksLikeState(base);
  }

  return {
    name: store.nameOf(start),
    async list(): Promise<StateHandle[]> {
      const states = await discover(store, await store.list(start), isState);
      if (key && states.length === 0) throw new Failure('The container has no state at this key. Check key.');
      return states;
    },
  };
}
