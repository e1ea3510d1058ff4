import { unique } from '../collections.ts';
import { isGroup, isSecret, type Value } from '../value/value.ts';

/**
 * Gives a value back with each secret in it read again from its state, for the one request that writes it. A masked
 * set comes back as its members joined by line breaks. Throws `StepRefused` when a secret is not to be had.
 */
export type Unmask = (value: Value) => Promise<Value>;

export function digestsIn(value: Value | undefined): string[] {
  if (isSecret(value)) return [value.digest];
  return isGroup(value) ? unique(Object.values(value.entries).flatMap(digestsIn)) : [];
}

export function withSecrets(value: Value, plain: (digest: string) => string): Value {
  if (isSecret(value)) return plain(value.digest);
  if (!isGroup(value)) return value;
  const entries = Object.entries(value.entries).map(([key, inner]) => [key, withSecrets(inner, plain)]);
  return { ...value, entries: Object.fromEntries(entries) };
}
