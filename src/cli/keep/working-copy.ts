import { join, resolve } from 'node:path';
import type { CodeBasis } from '../../api/working-copy.ts';
import { type CodeStore, loadCodeOnce } from '../../engine/code/code-store.ts';
import type { NamedCode } from '../../engine/code/named-code.ts';
import { folderRepository } from '../../repositories/folder/folder-repository.ts';
import type { ClientOptions } from '../client.ts';
import { hasCode, topOf } from '../config/code.ts';
import { loadConfiguration } from '../config/files.ts';
import { wire } from '../config/wiring.ts';
import { network } from '../system.ts';

export interface WorkingCopyOptions extends ClientOptions {
  code?: string;
}

/** The code of these states as the working copy has it, uncommitted edits included. Its paths start at `top`. */
export async function openWorkingCopy(
  states: CodeBasis['states'],
  { code: folder = '.', server, config, state }: WorkingCopyOptions,
): Promise<{ top: string; codeStore: CodeStore }> {
  const file = server ? { configuration: {}, folder: resolve('.') } : loadConfiguration(config);
  const configured = wire(file, state, process.env, { code: folder }).code ?? [];
  const roots = new Map(server ? states.flatMap(({ name, root }) => (root ? [[name, root]] : [])) : []);
  // The dashboard's paths start at the top of a repository, or at a folder that may lie inside one.
  const startsAtTop =
    roots.size === 0 || [...roots.values()].some(({ module }) => hasCode(join(topOf(folder), module)));
  const top = startsAtTop ? topOf(folder) : resolve(folder);
  const asOnServer: NamedCode = {
    name: folder,
    repository: folderRepository(top),
    rootOf: ({ name }) => roots.get(name),
  };
  const stateSet = { sources: [], states: states.map((one) => ({ ...one, lock: { status: 'free' as const } })) };
  const code = roots.size > 0 ? [asOnServer] : configured;
  return { top, codeStore: await loadCodeOnce({ code, transport: network }, stateSet) };
}
