import type { CheckResult } from '../../engine/check.ts';
import { printable } from '../terminal.ts';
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

/** Configuration text must not become markup, a link or a mention. */
function asText(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]<>|~#&!$]/g, '\\$&')
    .replace(/@|:(?=\/\/)|(?<=www)\./g, '$&&#8203;');
}
