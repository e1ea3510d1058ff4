import { diffBlock } from '../../core/text/markdown.ts';
import type { CheckResult } from '../../engine/scan/check.ts';
import { asCode, asText, atLine } from './markdown.ts';
import { outlineOf } from './outline.ts';

export function markdownReport(result: CheckResult): string {
  const { services, coverage, summary } = outlineOf(result);
  const details = services.flatMap(({ name, status, ties, summary, sections, notes }) => [
    `### ${asText(name)}: ${status}`,
    ...ties.map(asText),
    ...(summary ? [`In all: ${asText(summary)}`] : []),
    ...notes.map((note) => `Note: ${asText(note)}`),
    ...sections.flatMap(({ heading, byline, resources }) => [
      ...(heading ? [`#### ${asText(heading)}`] : []),
      ...(byline ? [asText(byline)] : []),
      ...resources.flatMap(({ address, lines }) => [
        asCode(address),
        lines
          .flatMap(({ tag, text, diff, location }) => [
            `- **${tag}** ${asText(text)}${atLine(location)}`,
            ...diffBlock(diff),
          ])
          .join('\n'),
      ]),
    ]),
  ]);
  return [`## Driftline: ${summary}`, ...details, ...coverage.map(asText)].join('\n\n');
}
