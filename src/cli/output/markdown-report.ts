import type { CheckResult } from '../../engine/scan/check.ts';
import { asText } from './markdown.ts';
import { outlineOf } from './outline.ts';

export function markdownReport(result: CheckResult): string {
  const { services, coverage, summary } = outlineOf(result);
  const details = services.flatMap(({ name, verdicts, resources }) => {
    const rows = resources.flatMap(({ address, lines }) =>
      lines.map(({ tag, text }) => `| ${tag} | ${asText(address)} | ${asText(text)} |`),
    );
    const table = ['| | Resource | Detail |', '| --- | --- | --- |', ...rows].join('\n');
    return [`### ${asText(name)}: ${verdicts}`, ...(rows.length > 0 ? [table] : [])];
  });
  return [`## Driftline: ${summary}`, ...details, ...coverage.map(asText)].join('\n\n');
}
