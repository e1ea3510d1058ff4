import { writeFileSync } from 'node:fs';
import { Failure } from '../core/failure.ts';
import { errorCode } from '../sources/file/file-failure.ts';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'Its folder does not exist. Check the path.',
  ENOTDIR: 'Its folder does not exist. Check the path.',
  EACCES: 'Permission was denied. Check the owner and mode of the file and its folder.',
  EPERM: 'Permission was denied. Check the owner and mode of the file and its folder.',
  EROFS: 'The file system is read-only.',
  ENOSPC: 'The disk is full.',
  EISDIR: 'It is a folder.',
  EEXIST: 'It exists already.',
};

/** With `wx`, nothing is replaced. */
export function writeText(path: string, text: string, flag: 'w' | 'wx' = 'w'): void {
  try {
    writeFileSync(path, text, { flag });
  } catch (error) {
    throw writeFailure(path, error);
  }
}

export function writeFailure(path: string, error: unknown): unknown {
  const code = errorCode(error);
  if (code === undefined) return error;
  return new Failure(`${path} could not be written. ${CAUSES[code] ?? `The system answered ${code}.`}`);
}
