// PBKDF2 and AES-GCM, which both OpenTofu and Pulumi use behind a passphrase.
import { Cache } from '../core/cache.ts';
import { contentHash } from '../core/value/json.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Derivation {
  salt: string;
  iterations: number;
  hash: 'SHA-256' | 'SHA-512';
  keyBytes: number;
}

/** OpenTofu draws a new salt for every write, so the oldest keys have to go. */
const keys = new Cache<CryptoKey>({ max: 256 });

/** Deriving is slow by design, so each key is derived once. */
export function keyFor(passphrase: string, derivation: Derivation): Promise<CryptoKey> {
  return keys.get(contentHash([passphrase, derivation]), () => derive(passphrase, derivation));
}

async function derive(passphrase: string, { salt, iterations, hash, keyBytes }: Derivation): Promise<CryptoKey> {
  const secret = await crypto.subtle.importKey('raw', new TextEncoder().encode(passphrase), 'PBKDF2', false, [
    'deriveKey',
  ]);
  const pbkdf2 = { name: 'PBKDF2', salt: fromBase64(salt), iterations, hash };
  return crypto.subtle.deriveKey(pbkdf2, secret, { name: 'AES-GCM', length: keyBytes * 8 }, false, ['decrypt']);
}

/** Undefined when the key is wrong or the data is damaged: the cipher cannot tell which. */
export function decrypt(key: CryptoKey, nonce: Bytes, data: Bytes): Promise<Bytes | undefined> {
  return crypto.subtle.decrypt({ name: 'AES-GCM', iv: nonce }, key, data).then(
    (plain) => new Uint8Array(plain),
    () => undefined,
  );
}

/** Empty when the text is not base64, which then fails to decrypt like any other damage. */
export function fromBase64(text: string): Bytes {
  try {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
    return bytes;
  } catch {
    return new Uint8Array();
  }
}
