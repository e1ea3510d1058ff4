import type { FileChange } from '../../core/code/code.ts';
import type { Code } from '../trace/code.ts';
import { objection, type Refusal, type Wanted } from './wanted.ts';

export type { Refusal, Wanted };

export interface Patch {
  files: FileChange[];
  refused: Refusal[];
}

/** `others` are the other roots of the same repository, in which nothing may change. */
export async function patchCode(
  _code: Code,
  wanted: readonly Wanted[],
  _options: { others?: readonly Code[] } = {},
): Promise<Patch> {
  return {
    files: [],
    refused: wanted.map(({ id }) => ({ id, ...objection('unsupported', 'This version cannot change code.') })),
  };
}
