import { structuredPatch } from 'diff';
import type { PatchView } from '../../api/code.ts';
import type { FileChange } from '../../core/code/code.ts';
import { linesOfHunk } from './git-patch.ts';

/** Whole files are masked, since a hunk may show a secret without what tells that it is one. */
export function maskedDiffs(
  files: readonly FileChange[],
  masked: (text: string) => string,
  hidesContext = false,
): PatchView['files'] {
  return files.map(({ path, before, after }) => {
    const { hunks } = structuredPatch(path, path, masked(before ?? ''), masked(after), '', '', {
      context: hidesContext ? 0 : 3,
    });
    const lines = hunks.flatMap(linesOfHunk);
    return {
      path,
      diff: [`--- ${before === undefined ? '/dev/null' : `a/${path}`}`, `+++ b/${path}`, ...lines, ''].join('\n'),
    };
  });
}
