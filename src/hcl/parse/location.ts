import type { CodeLocation } from '../../core/code/code.ts';
import { oncePerObject } from '../../core/collections.ts';
import { Failure } from '../../core/failure.ts';
import type { Range, SourceFile } from './syntax.ts';

type Position = Pick<Range, 'file' | 'start'>;

export function lineStartsOf(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
}

/** How many of these rising offsets are no greater than `offset`. */
export function countUpTo(offsets: readonly number[], offset: number): number {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

const linesIn = oncePerObject((file: SourceFile) => lineStartsOf(file.text));

export function locationOf({ file, start }: Position): CodeLocation {
  return { file: file.path, line: countUpTo(linesIn(file), start) };
}

export function failureAt(position: Position, problem: string): Failure {
  const { file, line } = locationOf(position);
  return new Failure(`${file}, line ${line}: ${problem}.`);
}
