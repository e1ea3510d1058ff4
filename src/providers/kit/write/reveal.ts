import type { Unmask } from '../../../core/secrets/secrets.ts';
import { group, keysAt, textAt } from '../../../core/value/value.ts';

/** Plain values by digest. They must not outlive the step. */
export type Secrets = ReadonlyMap<string, string>;

/** All at once, since each call reads the states again. */
export async function reveal(digests: readonly string[], unmask: Unmask): Promise<Secrets> {
  if (digests.length === 0) return new Map();
  const plain = await unmask(group(digests.map((digest) => [digest, { kind: 'secret', digest }])));
  return new Map(keysAt(plain).map((digest) => [digest, textAt(plain, digest) ?? '']));
}
