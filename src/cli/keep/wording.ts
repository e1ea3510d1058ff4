import type { CodeView, Fallback, Snippet } from '../../api/code.ts';
import { printable } from '../terminal.ts';

export function describeKeeping({ patch, snippets, notes }: CodeView, hasContext: boolean): string {
  const diffs = patch?.files.map(({ diff }) =>
    diff
      .trimEnd()
      .split('\n')
      .filter((line) => hasContext || !line.startsWith(' ')),
  );
  const parts = [...(diffs ?? []), ...snippets.map(linesOfSnippet), notes];
  return parts
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printableCode).join('\n'))
    .join('\n\n');
}

function linesOfSnippet({ address, place, reasons, warnings, code, declarations }: Snippet): string[] {
  return [
    `By hand: ${[address, ...place].join(' · ')}`,
    ...[...reasons.map(describeFallback), ...warnings].map((line) => `  ${line}`),
    '',
    ...[code, ...(declarations ? ['', declarations] : [])].flatMap((text) => text.split('\n')),
  ];
}

function describeFallback({ reason, location, instances = [] }: Fallback): string {
  const where = location ? `${location.file}:${location.line}: ` : '';
  return `${where}${reason}${instances.length > 0 ? ` Also: ${instances.join(', ')}.` : ''}`;
}

/** Tabs and line endings are part of code. */
function printableCode(line: string): string {
  return line.replace(/\r$/, '').split('\t').map(printable).join('\t');
}
