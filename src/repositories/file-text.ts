// What every kind of repository asks of a path and of a file.
import { Failure } from '../core/failure.ts';
import { MEGABYTE } from '../core/limits.ts';
import { quoted } from '../core/text/words.ts';

export const MAX_FILE_BYTES = 2 * MEGABYTE;

/** The names along a path from the repository's top. */
export function partsOf(path: string): string[] {
  const outside = (): Failure => new Failure(`${quoted(path)} leads outside the repository, so it is not read.`);
  if (path.startsWith('/')) throw outside();
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.pop() === undefined) throw outside();
    if (!['', '.', '..'].includes(part)) parts.push(part);
  }
  return parts;
}

export function requireFileSize(path: string, size: number): void {
  if (size > MAX_FILE_BYTES)
    throw new Failure(`${quoted(path)} is larger than the limit of ${MAX_FILE_BYTES / MEGABYTE} MB for code.`);
}

/** Encoding the text gives the same bytes again, a byte order mark included. */
export function fileText(path: string, bytes: Uint8Array): string {
  requireFileSize(path, bytes.length);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Failure(`${quoted(path)} is not UTF-8 text, so it is not read.`);
  }
}
