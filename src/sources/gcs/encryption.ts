import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { Failure } from '../../core/failure.ts';
import { customerKey } from '../object-store/customer-key.ts';
import { variable } from '../object-store/environment.ts';
import type { SourceContext } from '../source.ts';
import type { GcsSettings } from './settings.ts';

/** The headers that open an object which the listing shows to be encrypted with the key whose hash is `keySha256`. */
export function encryptionHeaders(
  keySha256: string,
  settings: GcsSettings,
  context: SourceContext,
): Record<string, string> {
  const setting = settings.encryption_key ? 'encryption_key' : 'GOOGLE_ENCRYPTION_KEY';
  const given = settings.encryption_key ? context.reveal(settings.encryption_key) : variable(context, setting);
  if (!given) throw new Failure('It is encrypted with a key of your own. Set encryption_key or GOOGLE_ENCRYPTION_KEY.');
  // As in Terraform, the text is either the key or the path of it.
  const key = customerKey(existsSync(given) ? readFileSync(given, 'utf8') : given, setting);
  if (createHash('sha256').update(key).digest('base64') !== keySha256)
    throw new Failure(`It is encrypted with another key than the one in ${setting}.`);
  return {
    'x-goog-encryption-algorithm': 'AES256',
    'x-goog-encryption-key': key.toString('base64'),
    'x-goog-encryption-key-sha256': keySha256,
  };
}
