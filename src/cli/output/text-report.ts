import { fileAndLine } from '../../core/code/location.ts';
import type { Health } from '../../core/diff/verdict.ts';
import type { CheckResult } from '../../engine/scan/check.ts';
import { printable } from '../terminal.ts';
import { outlineOf } from './outline.ts';

const MARKS: Record<Health, string> = { down: '✖', drifted: '▲', flagged: '▲', unknown: '?', 'in-sync': '✓' };

export function textReport(result: CheckResult): string {
  const { services, coverage, summary } = outlineOf(result);
  const details = services.flatMap(({ health, name, status, ties, summary, sections, notes }) => [
    `${MARKS[health]} ${name}: ${status}`,
    ...ties.map((tie) => `  ${tie}`),
    ...(summary ? [`  In all: ${summary}`] : []),
    ...notes.map((note) => `  Note: ${note}`),
    ...sections.flatMap(({ heading, byline, resources }) => [
      ...(heading ? [`  ${heading}`] : []),
      ...(byline ? [`    ${byline}`] : []),
      ...resources.flatMap(({ address, lines }) => [
        `    ${address}`,
        ...lines.flatMap(({ tag, text, diff = [], location }) => [
          `      ${tag.padEnd(12)}  ${text}${location ? ` · ${fileAndLine(location)}` : ''}`,
          ...diff.map((line) => `        ${line}`),
        ]),
      ]),
    ]),
  ]);
  return [details, coverage, [summary]]
    .filter((section) => section.length > 0)
    .map((section) => section.map(printable).join('\n'))
    .join('\n\n');
}
