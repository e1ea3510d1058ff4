import type { CodeRoot, CodeTree } from '../../core/code/code.ts';
import { Failure } from '../../core/failure.ts';
import type { Code } from './code.ts';

/** Throws a `Failure` that names the file and line when the code is broken or over a limit. */
export async function loadCode(_tree: CodeTree, _root: CodeRoot): Promise<Code> {
  throw new Failure('This version cannot read code.');
}
