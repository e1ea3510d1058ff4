// A file's change apart from the rest of the file, so that it is recognised, and can be made, on another commit.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { diffArrays } from 'diff';

/** Comparing takes time by the square of this. Beyond it, a file counts as rewritten. */
const MOST_CHANGED_LINES = 2000;

interface Edit {
  /** The index of its first line in the older text. */
  at: number;
  removed: string[];
  added: string[];
}

/** The same for the same lines removed and added below the same line, whatever else has changed. */
export function editId(before: string | undefined, after: string | undefined): string {
  const lines = linesOf(before ?? '');
  const edits = editsOf(before ?? '', after ?? '').map(({ at, removed, added }) => [lines[at - 1], removed, added]);
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(edits)))).slice(0, 16);
}

/** `other` with the change from `before` to `after`. Undefined where git would see a conflict. */
export function carriedOver(before: string, after: string, other: string): string | undefined {
  const [ours, theirs] = [editsOf(before, after), editsOf(before, other)];
  const endOf = ({ at, removed }: Edit): number => at + removed.length;
  if (ours.some((one) => theirs.some((two) => one.at <= endOf(two) && two.at <= endOf(one)))) return undefined;
  const lines = linesOf(before);
  let [text, next] = ['', 0];
  for (const edit of [...ours, ...theirs].sort((a, b) => a.at - b.at)) {
    text += lines.slice(next, edit.at).join('') + edit.added.join('');
    next = endOf(edit);
  }
  return text + lines.slice(next).join('');
}

function editsOf(before: string, after: string): Edit[] {
  const [older, newer] = [linesOf(before), linesOf(after)];
  const runs = diffArrays(older, newer, { maxEditLength: MOST_CHANGED_LINES });
  if (!runs) return [{ at: 0, removed: older, added: newer }];
  const edits: Edit[] = [];
  let at = 0;
  let edit: Edit | undefined;
  for (const { value, added, removed } of runs) {
    if (added || removed) {
      if (!edit) {
        edit = { at, removed: [], added: [] };
        edits.push(edit);
      }
      const side = added ? 'added' : 'removed';
      edit[side] = edit[side].concat(value);
    } else edit = undefined;
    if (!added) at += value.length;
  }
  return edits;
}

function linesOf(text: string): string[] {
  return text ? text.split(/(?<=\n)/) : [];
}
