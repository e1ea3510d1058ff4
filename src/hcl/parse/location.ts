import type { CodeLocation } from '../../core/code/code.ts';
import { Failure } from '../../core/failure.ts';
import type { Range, SourceFile } from './syntax.ts';

type Position = Pick<Range, 'file' | 'start'>;

const lineStarts = new WeakMap<SourceFile, number[]>();

export function locationOf({ file, start }: Position): CodeLocation {
  const starts = lineStarts.get(file) ?? [0, ...Array.from(file.text.matchAll(/\n/g), ({ index }) => index + 1)];
  lineStarts.set(file, starts);
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= start) low = middle;
    else high = middle;
  }
  return { file: file.path, line: low + 1 };
}

export function failureAt(position: Position, problem: string): Failure {
  const { file, line } = locationOf(position);
  return new Failure(`${file}, line ${line}: ${problem}.`);
}
