import { once } from '../../core/collections.ts';
import { MAX_NESTING_DEPTH } from '../../core/limits.ts';
import type { Mark } from '../../core/secrets/mask.ts';
import { isObject, type JsonObject } from '../../core/value/json.ts';
import { Sealed, UntilApply } from '../../core/value/resource.ts';
import { decrypt, fromBase64, keyFor } from '../cipher.ts';
import type { SecretsProvider } from '../document.ts';
import { embeddedJson } from '../json-text.ts';

/** The key that marks an object as one of Pulumi's special values, and the value that makes it a secret. */
const SIGNATURE = '4dabf18193072939515e22adb298388d';
const SECRET = '1b47061264138c4ac30d75fd1eb44270';
const UNKNOWN = '04da6b54-80e4-46f7-96ec-b56ff0331ba9';
const PBKDF2 = { iterations: 1_000_000, hash: 'SHA-256', keyBytes: 32 } as const;

const SHOW_SECRETS = '`pulumi stack export --show-secrets`';
const OBSTACLES = {
  noPassphrase: 'Secrets in the stack are encrypted. Set PULUMI_CONFIG_PASSPHRASE or PULUMI_CONFIG_PASSPHRASE_FILE.',
  wrongPassphrase:
    "The passphrase in PULUMI_CONFIG_PASSPHRASE (or PULUMI_CONFIG_PASSPHRASE_FILE) does not open the stack's secrets.",
  service: `Only Pulumi Cloud can open the stack's secrets. Read the stack through a Pulumi Cloud source, or use ${SHOW_SECRETS}.`,
  otherKey: `Secrets in the stack are under a key that Driftline cannot use. Use ${SHOW_SECRETS}.`,
  preview: `A preview hides secrets. Use ${SHOW_SECRETS}.`,
  damaged: 'A secret in the stack is damaged. Export the stack again.',
};

export interface VaultKeys {
  passphrase?: string;
  /** The JSON text of secrets that Pulumi Cloud opened, by ciphertext. */
  plaintexts?: ReadonlyMap<string, string>;
}

export interface Opened {
  /** With each secret replaced by its value, or by a `Sealed`. */
  properties: JsonObject;
  /** Where the secrets were. */
  secrets: Mark[];
}

/** Opens one stack's secrets, and keeps count of what stood in the way. */
export class Vault {
  readonly obstacles = new Set<string>();
  /** The ciphertexts to ask Pulumi Cloud about. */
  readonly awaited = new Set<string>();
  readonly #provider?: SecretsProvider;
  readonly #keys: VaultKeys;
  readonly #key = once(() => this.#deriveKey());

  constructor(provider: SecretsProvider | undefined, keys: VaultKeys) {
    this.#provider = provider;
    this.#keys = keys;
  }

  async open(properties: JsonObject): Promise<Opened> {
    const secrets: Mark[] = [];
    return { properties: await this.#openObject(properties, [], secrets), secrets };
  }

  async #openObject(object: JsonObject, at: Mark, secrets: Mark[]): Promise<JsonObject> {
    const entries: [string, unknown][] = [];
    for (const [key, value] of Object.entries(object)) {
      // The bridge lists its defaults even among a user's map items.
      if (key !== '__defaults') entries.push([key, await this.#open(value, [...at, key], secrets)]);
    }
    return Object.fromEntries(entries);
  }

  async #open(value: unknown, at: Mark, secrets: Mark[]): Promise<unknown> {
    if (at.length > MAX_NESTING_DEPTH) return this.#seal('damaged');
    if (value === UNKNOWN) return new UntilApply();
    if (value === '[secret]' && this.#provider?.type === 'preview') {
      secrets.push(at);
      return this.#seal('preview');
    }
    if (Array.isArray(value)) return Promise.all(value.map((item, index) => this.#open(item, [...at, index], secrets)));
    if (!isObject(value)) return value;
    if (!(SIGNATURE in value)) return this.#openObject(value, at, secrets);
    if (value[SIGNATURE] !== SECRET) return new Sealed('The stack holds an asset or a reference in its place.');
    secrets.push(at);
    const text = typeof value.plaintext === 'string' ? value.plaintext : await this.#decrypt(String(value.ciphertext));
    if (text instanceof Sealed) return text;
    const inner = embeddedJson(text);
    return inner === undefined ? this.#seal('damaged') : this.#open(inner, at, secrets);
  }

  async #decrypt(ciphertext: string): Promise<string | Sealed> {
    switch (this.#provider?.type) {
      case 'passphrase': {
        const key = await this.#key();
        return key instanceof Sealed ? key : ((await decryptValue(key, ciphertext)) ?? this.#seal('damaged'));
      }
      case 'service': {
        const plaintext = this.#keys.plaintexts?.get(ciphertext);
        if (plaintext === undefined) this.awaited.add(ciphertext);
        return plaintext ?? this.#seal('service');
      }
      case 'b64':
        return new TextDecoder().decode(fromBase64(ciphertext));
      default:
        return this.#seal(this.#provider?.type === 'preview' ? 'preview' : 'otherKey');
    }
  }

  /** The stack's salt is `v1:SALT:` and then a value that only the right passphrase opens. */
  async #deriveKey(): Promise<CryptoKey | Sealed> {
    const { passphrase } = this.#keys;
    if (passphrase === undefined) return this.#seal('noPassphrase');
    const [, salt, ...check] = this.#provider?.salt?.split(':') ?? [];
    if (!salt) return this.#seal('damaged');
    const key = await keyFor(passphrase, { salt, ...PBKDF2 });
    return (await decryptValue(key, check.join(':'))) === 'pulumi' ? key : this.#seal('wrongPassphrase');
  }

  #seal(obstacle: keyof typeof OBSTACLES): Sealed {
    this.obstacles.add(OBSTACLES[obstacle]);
    return new Sealed(OBSTACLES[obstacle]);
  }
}

/** A value is `v1:NONCE:DATA`. */
async function decryptValue(key: CryptoKey, ciphertext: string): Promise<string | undefined> {
  const [, nonce = '', data = ''] = ciphertext.split(':');
  const plain = await decrypt(key, fromBase64(nonce), fromBase64(data));
  return plain && new TextDecoder().decode(plain);
}
