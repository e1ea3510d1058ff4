import { structuredPatch } from 'diff';
import type { PatchView } from '../../api/code.ts';
import type { FileChange } from '../../core/code/code.ts';
import { codeMasker, type SecretClues } from './code-secrets.ts';

/** Whole files are masked, since a hunk may show a secret without what tells that it is one. */
export function maskedDiffs(files: readonly FileChange[], clues: SecretClues): PatchView['files'] {
  const masked = codeMasker(clues);
  return files.map(({ path, before, after }) => {
    const { hunks } = structuredPatch(path, path, masked(before ?? ''), masked(after), '', '', { context: 3 });
    const lines = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
      ...lines,
    ]);
    return {
      path,
      diff: [`--- ${before === undefined ? '/dev/null' : `a/${path}`}`, `+++ b/${path}`, ...lines, ''].join('\n'),
    };
  });
}

function range(start: number, length: number): string {
  return `${length === 0 ? start - 1 : start},${length}`;
}
