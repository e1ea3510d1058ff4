import { readFileSync } from 'node:fs';
import type { z } from 'zod';
import { Failure } from '../../core/failure.ts';
import { checkedToken } from '../../http/token.ts';
import type { SourceContext } from '../source.ts';
import { readJson } from './read-json.ts';

export function requireToken(found: string | undefined, howToGiveOne: string): string {
  const token = checkedToken(found, 'The token');
  if (!token) throw new Failure(`No token was found. ${howToGiveOne}`);
  return token;
}

export function homeFolder({ HOME, USERPROFILE }: SourceContext['environment']): string | undefined {
  return HOME || USERPROFILE || undefined;
}

/** What a login command saved, or undefined if it has never been run. */
export function readLogin<T>(path: string, schema: z.ZodType<T>, command: string): T | undefined {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    if (error instanceof Error && 'code' in error && ['ENOENT', 'ENOTDIR'].includes(`${error.code}`)) return undefined;
    throw new Failure(`${path} could not be read. Check its owner and mode, or set the source's token.`);
  }
  const login = readJson(bytes, schema);
  if (login === undefined)
    throw new Failure(`${path} is damaged. Run \`${command}\` again, or set the source's token.`);
  return login;
}
