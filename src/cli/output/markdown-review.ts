// A review as a pull-request comment.

import type { Severity } from '../../core/diff/severity.ts';
import { groupHazards, type HazardGroup } from '../../core/review/hazard-groups.ts';
import {
  actionInWords,
  isErrored,
  isFullyJudged,
  type Review,
  type ReviewedChange,
  scopeOf,
  skippedIn,
  verdictInWords,
} from '../../core/review/review.ts';
import { diffBlock } from '../../core/text/markdown.ts';
import { count, shortened } from '../../core/text/words.ts';
import { asCode, asProse, asText, atLine } from './markdown.ts';
import { HOW_TO_PASS, linesOfChange } from './review-outline.ts';

/** GitHub refuses a comment of more than 65,536 characters, and a pipeline may add words of its own. */
export const LONGEST_COMMENT = 60_000;
const LONGEST_BLOCK = 10_000;
/** Or one long name would push a hazard's rule and address out of its block. */
const LONGEST_SENTENCE = 1500;

const MOST_PLACES = 10;
const LONGEST_DETAIL = 700;

const MARKS: Record<Severity, string> = { critical: '🛑', high: '🔶', medium: '🔸', low: '▫️', info: '▫️' };

export function markdownReview(review: Review): string {
  const { caveats, changes } = review;
  const hazards = groupHazards(review.hazards).flatMap(inParts);
  const { blockers, others } = skippedIn(review);
  const head = [
    `## Driftline review: ${verdictInWords(review)}`,
    ...caveats.slice(0, 5).map(({ message }) => `> ⚠️ ${asProse(message)}`),
    asText(scopeOf(review)),
    ...(isFullyJudged(review) || isErrored(review) ? [] : [asProse(HOW_TO_PASS)]),
  ].map(clipped);
  const blocks = [
    ...hazards.map(hazardBlock),
    ...blockers.map(
      ({ check, reason, advice }) => `**Not judged:** ${asText(check)}. ${asProse(`${reason} ${advice}`)}`,
    ),
    ...others.map(({ check, reason }) => `**Skipped:** ${asText(check)}. ${asProse(reason)}`),
    ...changes.map(changeBlock),
  ].map(clipped);

  // Worst first, so what does not fit is what matters least.
  let room = LONGEST_COMMENT - head.join('\n\n').length - 200;
  const end = blocks.findIndex((block) => {
    room -= block.length + 2;
    return room < 0;
  });
  if (end < 0) return [...head, ...blocks].join('\n\n');
  const unlisted = hazards.slice(end).flatMap(({ places }) => places).length;
  const rest = `${count(unlisted, 'hazard')} and ${count(blocks.length - Math.max(end, hazards.length), 'other item')}`;
  return [
    ...head,
    ...blocks.slice(0, end),
    `_Left out to fit a comment: ${rest}. \`--format text\` has them all._`,
  ].join('\n\n');
}

/** So that no hazard is cut from the end of a long block without being counted. */
function inParts(group: HazardGroup): HazardGroup[] {
  return Array.from({ length: Math.ceil(group.places.length / MOST_PLACES) }, (_, part) => ({
    ...group,
    places: group.places.slice(part * MOST_PLACES, (part + 1) * MOST_PLACES),
  }));
}

function hazardBlock({ severity, title, places, rule, message, advice, order = [] }: HazardGroup): string {
  const [first, ...others] = places;
  const where = places.map(({ address, severity, detail, location }) => {
    const own = detail ? `${severity}: ${asProse(shortened(detail, LONGEST_DETAIL))} ` : '';
    return `- ${own}${asCode(address)}${atLine(location)}`;
  });
  const steps = order.map((step, index) => `${index + 1}. ${asProse(step)}`).join('\n');
  const heading = `### ${MARKS[severity]} ${severity}: ${asText(shortened(title, LONGEST_SENTENCE))}`;
  return [
    heading,
    ...(others.length > 0 || first?.detail
      ? [asCode(rule), where.join('\n')]
      : [`${asCode(first?.address ?? '')}${atLine(first?.location)} · ${asCode(rule)}`]),
    asProse(shortened(message, LONGEST_SENTENCE)),
    `**What to do:** ${asProse(advice)}`,
    steps,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function changeBlock(change: ReviewedChange): string {
  const lines = linesOfChange(change).flatMap(({ text, diff }) => [`- ${asCode(text)}`, ...diffBlock(diff)]);
  return [`**${actionInWords(change)}** ${asCode(change.address)}`, ...lines].join('\n');
}

/** Cut between lines, so that no escape or code span is left open. */
function clipped(block: string): string {
  if (block.length <= LONGEST_BLOCK) return block;
  return `${block.slice(0, Math.max(0, block.lastIndexOf('\n', LONGEST_BLOCK)))}\n\n_The rest of this entry is too long to show._`;
}
