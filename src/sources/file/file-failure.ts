import { Failure } from '../../core/failure.ts';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file or folder. Check the path.',
  ENOTDIR: 'There is no such file or folder. Check the path.',
  EACCES: 'Permission to read it was denied. Check its owner and mode.',
  EPERM: 'Permission to read it was denied. Check its owner and mode.',
  EISDIR: 'It is a folder. Name one file in it.',
  EBUSY: 'Another program has it locked. Try again when Terraform has finished.',
};

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export function fileFailure(error: unknown): never {
  const code = errorCode(error);
  if (code === undefined) throw error;
  throw new Failure(CAUSES[code] ?? `It could not be read (${code}). Check the path.`);
}
