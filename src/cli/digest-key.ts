// The key of the secrets' digests. It is kept outside the database, so that a copy of that alone cannot be used to test guesses.

import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { Failure } from '../core/failure.ts';
import type { KeyCheck } from '../store/key-check.ts';

export const KEY_VARIABLE = 'DRIFTLINE_DIGEST_KEY';

export function isKeyGiven(): boolean {
  return Boolean(process.env[KEY_VARIABLE]?.trim());
}

/** From the environment, or else the file. Undefined if that is missing or damaged. */
export function knownKey(keyFile: string): Uint8Array | undefined {
  const hex = process.env[KEY_VARIABLE]?.trim() || (existsSync(keyFile) ? readFileSync(keyFile, 'utf8').trim() : '');
  if (/^[\da-f]{64}$/i.test(hex)) return new Uint8Array(Buffer.from(hex, 'hex'));
  if (!isKeyGiven()) return undefined;
  throw new Failure(`${KEY_VARIABLE} must be 64 hexadecimal digits. Make one with: openssl rand -hex 32`);
}

export function newKey(): Uint8Array {
  return crypto.getRandomValues(new Uint8Array(32));
}

/** It appears whole or not at all. What was there is kept beside it, in case it can be mended. */
export function saveKey(keyFile: string, key: Uint8Array): void {
  writeFileSync(`${keyFile}.partial`, Buffer.from(key).toString('hex'), { mode: 0o600, flush: true });
  if (existsSync(keyFile)) renameSync(keyFile, `${keyFile}.old`);
  renameSync(`${keyFile}.partial`, keyFile);
}

/** With another key every secret would look changed, and holds would end. Undefined if the store has had none yet. */
export async function storesKey(keyCheck: KeyCheck, keyFile: string): Promise<Uint8Array | undefined> {
  const key = knownKey(keyFile);
  if (await keyCheck.accepts(key)) return key;
  const cause = key
    ? `This store is used with another digest key than the one in ${isKeyGiven() ? KEY_VARIABLE : keyFile}.`
    : `${keyFile} is ${existsSync(keyFile) ? 'damaged' : 'missing'}, and with another digest key every secret in this store would look changed.`;
  throw new Failure(
    `${cause} Put its own key there, or set ${KEY_VARIABLE} to it. Every backup and every replica has it. If it is lost for good, run \`driftline replace-key\`.`,
  );
}
