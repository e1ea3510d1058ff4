// What the text and Markdown reviews both say.

import { type Difference, describeDifference, formatPath } from '../../core/diff/difference.ts';
import { worstFirst } from '../../core/diff/severity.ts';
import { withoutRecomputed } from '../../core/review/recomputed.ts';
import type { ReviewedChange } from '../../core/review/review.ts';
import { lineDiff } from '../../core/text/line-diff.ts';
import { isUnknown, UNKNOWN_KEY } from '../../core/value/value.ts';

const MOST_LINES = 40;

export const HOW_TO_PASS = 'Once you have checked what was not judged, `--allow-incomplete` lets the plan pass.';

export function linesOfChange(change: ReviewedChange): { text: string; diff?: string[] }[] {
  const { reason, movedFrom, fault, tree, action } = change;
  // Whatever is destroyed goes whole, and its fields would bury the rest.
  const shown = action === 'delete' ? [] : withoutRecomputed(change).toSorted(worstFirst);
  return [
    ...[reason, movedFrom && `Moved from ${movedFrom}.`, fault, tree && `rules: ${tree.summary}`].flatMap((text) =>
      text ? { text } : [],
    ),
    ...shown.slice(0, MOST_LINES).map((one) => ({ text: describePlanned(one), diff: lineDiff(one.state, one.live) })),
    ...(shown.length > MOST_LINES ? [{ text: `and ${shown.length - MOST_LINES} more` }] : []),
  ];
}

function describePlanned(difference: Difference): string {
  const { kind, path, live } = difference;
  const isShort = typeof live === 'object' ? isUnknown(live) : String(live).length <= 60 && path.at(-1) !== live;
  if (kind !== 'added' || live === undefined || !isShort) return describeDifference(difference);
  return `${formatPath(path)}: added, ${isUnknown(live) ? UNKNOWN_KEY : JSON.stringify(live)}`;
}
