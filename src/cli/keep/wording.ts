import { type CodeView, type FallbackGroup, groupFallbacks, type Snippet } from '../../api/code.ts';
import { fileAndLine } from '../../core/code/location.ts';
import { formatPath } from '../../core/diff/difference.ts';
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
    ...[...groupFallbacks(reasons).flatMap(linesOfFallback), ...warnings].map((line) => `  ${line}`),
    '',
    ...[code, ...(declarations ? ['', declarations] : [])].flatMap((text) => text.split('\n')),
  ];
}

function linesOfFallback({ reason, instances = [], fields }: FallbackGroup): string[] {
  const places = fields.map(({ path, location }) =>
    [formatPath(path), location && fileAndLine(location)].filter(Boolean).join(' · '),
  );
  return [
    `${reason}${instances.length > 0 ? ` Instances: ${instances.join(', ')}.` : ''}`,
    ...places.filter(Boolean).map((place) => `  ${place}`),
  ];
}

/** Tabs and line endings are part of code. */
function printableCode(line: string): string {
  return line.replace(/\r$/, '').split('\t').map(printable).join('\t');
}
