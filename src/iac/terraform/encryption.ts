import { z } from 'zod';
import { Failure } from '../../core/failure.ts';
import { versionFound } from '../../core/file-form.ts';
import type { JsonObject } from '../../core/value/json.ts';
import { type Derivation, decrypt, fromBase64, keyFor } from '../cipher.ts';
import { embeddedJson } from '../json-text.ts';
import { AnyObject, shaped } from '../shape.ts';

const NONCE_BYTES = 12;
/** The file chooses how much work is done on it. OpenTofu's default is 600,000. */
const MAX_ITERATIONS = 5_000_000;
const MAX_KEY_PROVIDERS = 4;
const PULL = 'give Driftline the output of `tofu state pull`';

const Envelope = z.object({
  meta: AnyObject.nullish(),
  encrypted_data: z.string(),
});

const Pbkdf2 = z.object({
  salt: z.string(),
  iterations: z.int().positive(),
  hash_function: z.enum(['sha256', 'sha512']),
  key_length: z.literal([16, 24, 32]),
});

/** Opens a file that OpenTofu encrypted with a passphrase. */
export async function decryptState(json: JsonObject, passphrase: string | undefined): Promise<Uint8Array> {
  if (json.encryption_version !== 'v0') {
    const found = versionFound(json.encryption_version, 'encryption_version');
    throw new Failure(`OpenTofu encrypted the file with ${found}, and Driftline reads "v0". Instead, ${PULL}.`);
  }
  const { meta, encrypted_data } = shaped(Envelope, json, 'opentofu-encrypted', 'tofu state pull');
  const derivations = Object.values(meta ?? {})
    .flatMap(derivationIn)
    .slice(0, MAX_KEY_PROVIDERS);
  if (derivations.length === 0) {
    const [service] = Object.keys(meta ?? {}).flatMap((key) => /^key_provider\.([a-z_]{1,24})\./.exec(key)?.[1] ?? []);
    throw new Failure(
      `OpenTofu encrypted the file with a key service${service ? ` (${service})` : ''}, which no passphrase opens. Instead, ${PULL}.`,
    );
  }
  if (passphrase === undefined) {
    throw new Failure(`OpenTofu encrypted the file. Set DRIFTLINE_STATE_PASSPHRASE to its passphrase, or ${PULL}.`);
  }
  const data = fromBase64(encrypted_data);
  for (const derivation of derivations) {
    if (derivation.iterations > MAX_ITERATIONS) {
      throw new Failure(
        `The file's key takes more than the limit of ${MAX_ITERATIONS / 1e6} million iterations. Instead, ${PULL}.`,
      );
    }
    const plain = await decrypt(
      await keyFor(passphrase, derivation),
      data.subarray(0, NONCE_BYTES),
      data.subarray(NONCE_BYTES),
    );
    if (plain) return plain;
  }
  throw new Failure(
    `The passphrase in DRIFTLINE_STATE_PASSPHRASE does not open the file. Correct it or, if the encryption method sets \`aad\`, ${PULL}.`,
  );
}

/** Users can rename a key provider's entry, so it is known by its content. */
function derivationIn(entry: unknown): Derivation[] {
  const { data } = Pbkdf2.safeParse(
    typeof entry === 'string' && embeddedJson(new TextDecoder().decode(fromBase64(entry))),
  );
  if (!data) return [];
  const { salt, iterations, hash_function, key_length } = data;
  return [{ salt, iterations, hash: hash_function === 'sha256' ? 'SHA-256' : 'SHA-512', keyBytes: key_length }];
}
