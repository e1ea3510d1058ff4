import { Failure } from '../core/failure.ts';

/** Trimmed, and undefined if it is empty. One that no header can hold is refused by `name`, without quoting it. */
export function checkedToken(written: string | undefined, name: string): string | undefined {
  const token = written?.trim() || undefined;
  if (token && !/^[!-~]+$/.test(token))
    throw new Failure(`${name} holds characters that no token has, such as a space or a line break. Copy it again.`);
  return token;
}
