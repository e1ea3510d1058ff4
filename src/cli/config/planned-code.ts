// A plan comes from a working copy, often of a branch that the configuration does not name.
import { dirname, relative } from 'node:path';
import { insidePath } from '../../repositories/file-text.ts';
import { hasCode, topOf } from './code.ts';
import { type ConfigurationFile, resolvePath } from './files.ts';

interface PlannedCode {
  /** The root module, in place of the configured code. */
  code?: string;
  isWorkingCopy: boolean;
}

/** Where the code is that a plan was made from. `plan` is its file, or `-`. It is never at a repository's host. */
export function plannedCode({ configuration, folder }: ConfigurationFile, plan: string, given?: string): PlannedCode {
  if (given !== undefined) return { code: given, isWorkingCopy: true };
  const named = (configuration.sources ?? []).flatMap(({ code }) => code ?? []);
  const folders = named.flatMap((code) => (code.folder === undefined ? [] : resolvePath(folder, code.folder)));
  if (named.length > 0 && folders.length === named.length)
    return { isWorkingCopy: folders.every((one) => insidePath(relative(topOf('.'), one)) !== undefined) };
  const beside = dirname(plan);
  return { code: hasCode(beside) ? beside : named.length > 0 ? '.' : undefined, isWorkingCopy: true };
}
