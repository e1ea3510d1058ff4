// What every kind of repository asks of a path and of a file.
import { Failure } from '../core/failure.ts';
import { MEGABYTE } from '../core/limits.ts';
import { quoted } from '../core/text/words.ts';

export const MAX_FILE_BYTES = 2 * MEGABYTE;

/** In its shortest form, and `.` for the top. Undefined when it is absolute, or climbs above the top. */
export function insidePath(path: string): string | undefined {
  if (/^([/\\]|[a-z]:)|[\0\r\n]/i.test(path)) return undefined;
  const names: string[] = [];
  for (const name of path.split(/[/\\]/)) {
    if (name === '..' && names.pop() === undefined) return undefined;
    if (!['', '.', '..'].includes(name)) names.push(name);
  }
  return names.join('/') || '.';
}

/** The names along a path from the repository's top. */
export function partsOf(path: string): string[] {
  const inside = insidePath(path);
  if (inside === undefined) throw leadsOutside(path);
  return inside === '.' ? [] : inside.split('/');
}

export function leadsOutside(path: string): Failure {
  return new Failure(`${quoted(path)} leads outside the repository, so it is not read.`);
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
