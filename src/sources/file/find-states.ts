import { access, constants } from 'node:fs/promises';
import { glob } from 'tinyglobby';
import { looksLikeState } from '../object-store/discover.ts';
import { fileFailure } from './file-failure.ts';
import { toKey } from './file-store.ts';

const ignore = ['**/node_modules/**'];

/** What Terraform and Pulumi keep beside a state, and a wide glob would catch. */
const COMPANION = /\.(backup|bak|attrs|lock\.info)$|\/errored\.tfstate$|\/\.terraform\//;

const isInPulumi = (key: string): boolean => /\/\.pulumi(\/|$)/.test(key);

/** Hidden folders other than `.pulumi` are left out: `.terraform` holds a pointer that looks like a state. */
export async function statesUnder(folder: string): Promise<string[]> {
  // A glob is silent about a folder that it may not read.
  await access(folder, constants.R_OK).catch(fileFailure);
  const stacks = isInPulumi(toKey(folder)) ? '**/*.json*' : '**/.pulumi/stacks/**';
  const options = { cwd: folder, absolute: true, dot: true, ignore: [...ignore, '**/.!(pulumi)/**'] };
  return (await glob(['**/*.tfstate', stacks], options)).filter(looksLikeState);
}

/** The files that match, whatever their names, and the states under the folders that match. */
export async function statesMatching(pattern: string, cwd: string): Promise<string[]> {
  const options = { cwd, absolute: true, ignore, onlyFiles: false, expandDirectories: false };
  const states = new Set<string>();
  for (const match of await glob(toKey(pattern), options)) {
    if (match.endsWith('/')) for (const state of await statesUnder(match)) states.add(state);
    else if (isInPulumi(match) ? looksLikeState(match) : !COMPANION.test(match)) states.add(match);
  }
  return [...states];
}
