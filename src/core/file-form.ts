import { decodeText } from './text/decode.ts';

const HEAD_BYTES = 512;
export const GZIPPED = 'gzipped data';
export const SQLITE = 'a SQLite database';

/** How files begin, with each byte as one character. */
const SIGNATURES: readonly (readonly [start: string, form: string])[] = [
  ['\x1f\x8b', GZIPPED],
  ['\x28\xb5\x2f\xfd', 'zstd data'],
  ['BZh', 'bzip2 data'],
  ['\xfd7zXZ', 'xz data'],
  ['PK\x03\x04', 'a zip archive'],
  ['SQLite format 3\0', SQLITE],
  ['PGDMP', 'a PostgreSQL dump'],
  ['age-encryption.org/', 'encrypted with age'],
  ['-----BEGIN PGP MESSAGE', 'encrypted with PGP'],
  ['\0GITCRYPT', 'encrypted with git-crypt'],
  ['$ANSIBLE_VAULT', 'encrypted with Ansible Vault'],
];

const TEXT_FORMS: readonly (readonly [pattern: RegExp, form: string])[] = [
  [/^\s*\{/, 'a JSON object'],
  [/^\s*\[\s*["{[\]]/, 'a JSON list'],
  [/^(---|[\w-]+:)(\s|$)/, 'YAML'],
  [/^[A-Za-z\d+/]{60}[A-Za-z\d+/=\s]*$/, 'base64 text'],
];

/** What a refused file is, in words that follow "it is" and quote nothing of it. */
export function formOf(bytes: Uint8Array): string {
  if (bytes.length === 0) return 'empty';
  const head = String.fromCharCode(...bytes.subarray(0, HEAD_BYTES));
  const signed = SIGNATURES.find(([start]) => head.startsWith(start));
  if (signed) return signed[1];
  if (head.startsWith('ustar', 257)) return 'a tar archive';
  if (/^\0?([\t-\r -~]\0){2}/.test(head)) return 'UTF-16 without a byte order mark';
  const text = decodeText(bytes, { stream: true });
  if (text !== undefined && !text.includes('\0'))
    return TEXT_FORMS.find(([pattern]) => pattern.test(text.slice(0, HEAD_BYTES)))?.[1] ?? 'plain text';
  return /^[\t-\r -\xff]*$/.test(head) ? 'text in an encoding other than UTF-8' : 'binary data';
}

/** A version from a file, for a message. Anything that does not look like one might be a secret. */
export function versionFound(version: unknown, key = 'version'): string {
  if (version === undefined || version === null) return `no ${key}`;
  const isPlain = ['string', 'number'].includes(typeof version) && /^v?\d{1,4}(\.\d{1,4}){0,2}$/.test(String(version));
  if (!isPlain) return `something other than a number as its ${key}`;
  return `${key} ${JSON.stringify(version)}`;
}
