// A patch as `git apply` takes it, with none of the secrets that the files hold.
import { type StructuredPatchHunk, structuredPatch } from 'diff';
import type { FileChange } from '../../core/code/code.ts';
import { hasPlaceholder } from '../../core/secrets/placeholder.ts';
import { gitDelta } from './git-delta.ts';

/** Git wants a line after each change, unless that is at the end of its file. */
const CONTEXTS = [3, 2, 1];

/** `masked` gives a file's text with a placeholder for each secret, and each line where it was. */
export async function gitPatch(
  files: readonly FileChange[],
  masked: (text: string) => string,
  hidesContext = false,
): Promise<string> {
  const parts = files.map(async (file) => {
    const { path, before, after } = file;
    const heading = `diff --git ${quoted(`a/${path}`)} ${quoted(`b/${path}`)}\n${before === undefined ? 'new file mode 100644\n' : ''}`;
    const secrets = { old: secretLinesIn(before ?? '', masked), new: secretLinesIn(after, masked) };
    const contexts = hidesContext && before !== undefined ? [] : CONTEXTS;
    const shown = contexts.map((context) => hunksOf(file, context, secrets)).find((hunks) => hunks !== undefined);
    if (shown === undefined) return heading + (await gitDelta(before, after));
    return `${heading}--- ${before === undefined ? '/dev/null' : quoted(`a/${path}`)}\n+++ ${quoted(`b/${path}`)}\n${shown}`;
  });
  return (await Promise.all(parts)).join('');
}

function secretLinesIn(text: string, masked: (text: string) => string): boolean[] {
  return masked(text).split('\n').map(hasPlaceholder);
}

/** Undefined if they would show a line with a secret. */
function hunksOf(
  { before = '', after }: FileChange,
  context: number,
  secrets: Record<'old' | 'new', boolean[]>,
): string | undefined {
  const { hunks } = structuredPatch('', '', before, after, '', '', { context });
  const isSecret = (lines: boolean[], start: number, length: number): boolean =>
    lines.slice(start - 1, start - 1 + length).includes(true);
  if (
    hunks.some(
      (one) => isSecret(secrets.old, one.oldStart, one.oldLines) || isSecret(secrets.new, one.newStart, one.newLines),
    )
  )
    return undefined;
  return hunks
    .flatMap(linesOfHunk)
    .map((line) => `${line}\n`)
    .join('');
}

export function linesOfHunk({ oldStart, oldLines, newStart, newLines, lines }: StructuredPatchHunk): string[] {
  const range = (start: number, length: number): string => `${length === 0 ? start - 1 : start},${length}`;
  return [`@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`, ...lines];
}

/** As git spells a name with a space, a quote or a control character in it. */
function quoted(name: string): string {
  const octal = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`;
  const escaped = name.replace(/["\\]|[^ -~\P{ASCII}]/gu, octal);
  return escaped === name && !name.includes(' ') ? name : `"${escaped}"`;
}
