import type { Health } from '../../core/diff/verdict.ts';
import type { CheckResult } from '../../engine/scan/check.ts';
import { printable } from '../terminal.ts';
import { outlineOf } from './outline.ts';

const MARKS: Record<Health, string> = { down: '✖', drifted: '▲', flagged: '▲', unknown: '?', 'in-sync': '✓' };

export function textReport(result: CheckResult): string {
  const { services, coverage, summary } = outlineOf(result);
  const details = services.flatMap(({ health, name, verdicts, resources }) => [
    `${MARKS[health]} ${name}: ${verdicts}`,
    ...resources.flatMap(({ address, lines }) => [
      `  ${address}`,
      ...lines.map(({ tag, text }) => `    ${tag.padEnd(12)}  ${text}`),
    ]),
  ]);
  return [details, coverage, [summary]]
    .filter((section) => section.length > 0)
    .map((section) => section.map(printable).join('\n'))
    .join('\n\n');
}
