import { fileAndLine } from '../../core/code/location.ts';
import { groupBy } from '../../core/collections.ts';
import { groupHazards, type HazardGroup } from '../../core/review/hazard-groups.ts';
import { actionInWords, type Review, scopeOf, skippedIn, verdictInWords } from '../../core/review/review.ts';
import { printable } from '../terminal.ts';
import { linesOfChange } from './review-outline.ts';

const INDENT = ' '.repeat(10);

export function textReview(review: Review): string {
  const { changes, hazards, caveats } = review;
  const { blockers, others } = skippedIn(review);
  const sections = [
    changes.flatMap((change) => [
      `${actionInWords(change)} ${change.address}`,
      ...linesOfChange(change).flatMap(({ text, diff = [] }) => [
        `    ${text}`,
        ...diff.map((line) => `      ${line}`),
      ]),
    ]),
    ...groupHazards(hazards).map(hazardLines),
    others.map(({ check, reason }) => `Skipped: ${check}. ${reason}`),
    blockers.map(({ check, reason, advice }) => `Not judged: ${check}. ${reason} ${advice}`),
    [...caveats.map(({ message }) => message), scopeOf(review), verdictInWords(review)],
  ];
  return sections
    .filter((section) => section.length > 0)
    .map((section) => section.map(printable).join('\n'))
    .join('\n\n');
}

function hazardLines({ severity, title, rule, places, message, advice, order = [] }: HazardGroup): string[] {
  const byPlace = groupBy(places, ({ address, location }) =>
    location ? `${address} · ${fileAndLine(location)}` : address,
  );
  const where = [...byPlace].flatMap(([place, here]) => [
    place,
    ...here.flatMap(({ severity, detail }) => (detail ? `  ${severity}: ${detail}` : [])),
  ]);
  const details = [...where, message, advice, ...order.map((step, index) => `  ${index + 1}. ${step}`)];
  return [`${severity.padEnd(INDENT.length)}${title} (${rule})`, ...details.map((line) => INDENT + line)];
}
