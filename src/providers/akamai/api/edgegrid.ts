import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import type { Unsigned } from '../../../http/gateway.ts';
import type { Credentials } from './edgerc.ts';

const SIGNED_BODY_BYTES = 131_072;

export interface Signing {
  now: number;
  nonce: string;
  /** The Property Manager API uses neither of these. The published test vectors do. */
  signedHeaders?: string;
  signedBodyBytes?: number;
}

/** The `Authorization` header of Akamai's EdgeGrid scheme. */
export function edgeGridAuthorization(
  credentials: Credentials,
  { method, url, body }: Unsigned,
  signing: Signing,
): string {
  const { now, nonce, signedHeaders = '', signedBodyBytes = SIGNED_BODY_BYTES } = signing;
  const timestamp = `${new Date(now).toISOString().slice(0, 19).replaceAll('-', '')}+0000`;
  const prefix = `EG1-HMAC-SHA256 client_token=${credentials.client_token};access_token=${credentials.access_token};timestamp=${timestamp};nonce=${nonce};`;
  const bodyHash = method === 'POST' && body ? base64(sha256(utf8ToBytes(body).subarray(0, signedBodyBytes))) : '';
  const signed = [method, 'https', url.host, url.pathname + url.search, signedHeaders, bodyHash, prefix].join('\t');
  // The secret and the key derived from it look like base64, and are used as text all the same.
  return `${prefix}signature=${sign(sign(credentials.client_secret, timestamp), signed)}`;
}

function sign(key: string, message: string): string {
  return base64(hmac(sha256, utf8ToBytes(key), utf8ToBytes(message)));
}

function base64(bytes: Uint8Array): string {
  return btoa(String.fromCharCode(...bytes));
}
