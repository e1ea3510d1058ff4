import { explain, Failure } from '../../core/failure.ts';
import { discover, looksLikeState, unlisted } from '../object-store/discover.ts';
import { asFolder } from '../object-store/object-store.ts';
import type { Source, SourceContext, StateHandle } from '../source.ts';
import { s3Store } from './s3-store.ts';
import type { S3Settings } from './settings.ts';

/** The state at `key`, or the states under `prefix`, each with its workspaces at `env:/NAME/KEY`. */
export function s3Source(settings: S3Settings, context: SourceContext): Source {
  const { key, workspace_key_prefix = 'env:', workspaces = true } = settings;
  const store = s3Store(settings, context);
  const start = key ?? asFolder(settings.prefix);
  const workspaceFolder = asFolder(workspace_key_prefix);

  const isState = (candidate: string): boolean =>
    key ? candidate === key : candidate.startsWith(start) && looksLikeState(candidate);

  const isWorkspace = (candidate: string): boolean => {
    const [, inner] = /^[^/]+\/(.+)$/.exec(candidate.slice(workspaceFolder.length)) ?? [];
    return inner !== undefined && isState(inner) && !isState(candidate);
  };

  async function otherWorkspaces(): Promise<StateHandle[]> {
    if (!workspaces || workspaceFolder.startsWith(start)) return [];
    try {
      return await discover(store, await store.list(workspaceFolder), isWorkspace);
    } catch (error) {
      // A policy often grants one key and nothing beside it.
      const failure = new Failure(`${explain(error)} If there are no other workspaces, set workspaces: false.`);
      return [unlisted(store.nameOf(`${workspaceFolder}*/${start}`), failure)];
    }
  }

  return {
    name: store.nameOf(start),
    async list(): Promise<StateHandle[]> {
      const states = [...(await discover(store, await store.list(start), isState)), ...(await otherWorkspaces())];
      if (key && states.length === 0) throw new Failure('The bucket has no state at this key. Check key.');
      return states;
    },
  };
}
