// Which comment is about one item alone, and would describe nothing once that has gone.
import { nestedType } from '../evaluate/blocks.ts';
import type { Block, Range } from '../parse/syntax.ts';
import type { Container } from './edit.ts';

/** Where the comment right above an item starts, unless it may be a heading for what follows too. */
export function startOfOwnComment(container: Container, index: number): number | undefined {
  const [item, next] = [container.items[index], container.items[index + 1]];
  const start = startOfCommentAbove(container, index);
  // The first lines of a file are about the file.
  if (!item || start === undefined || start === 0) return undefined;
  if (!next) return start;
  const isApart = /\n[ \t]*\r?\n/.test(container.file.text.slice(item.end, next.start));
  const isOtherTopic = startOfCommentAbove(container, index + 1) !== undefined || familyOf(item) !== familyOf(next);
  return isApart && isOtherTopic ? start : undefined;
}

function startOfCommentAbove({ file: { text }, items, start }: Container, index: number): number | undefined {
  const [from, to = from] = [items[index - 1]?.end ?? start, items[index]?.start];
  const lines = text.slice(from, to).split('\n');
  // The first is the rest of another's line, and the last is the item's own indent.
  const first =
    lines.findLastIndex((line, at) => at < lines.length - 1 && (at === 0 || !/^\s*(#|\/\/)/.test(line))) + 1;
  const hasBlockComment = lines.some((line) => line.includes('*/'));
  const isAtTop = from === 0 && first === 1 && lines[0]?.trim() !== '';
  if (first >= lines.length - 1 || hasBlockComment) return undefined;
  return isAtTop ? 0 : to - lines.slice(first).join('\n').length;
}

/** `logging_s3` and `logging_syslog` are of one family. */
function familyOf(item: Range): string | undefined {
  return isBlock(item) ? nestedType(item).split('_')[0] : undefined;
}

function isBlock(item: Range): item is Block {
  return 'body' in item;
}
