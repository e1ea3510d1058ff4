import type { FileChange } from '../../core/code/code.ts';
import { Failure } from '../../core/failure.ts';
import type { Code } from '../trace/code.ts';

export interface ImportBlock {
  /** A resource's address. */
  to: string;
  id: string;
}

export async function withImports(_code: Code, _blocks: readonly ImportBlock[]): Promise<FileChange[]> {
  throw new Failure('This version cannot change code.');
}
