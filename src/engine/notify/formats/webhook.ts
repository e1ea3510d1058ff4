// Driftline's own JSON, signed as Standard Webhooks describes.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { SECOND } from '../../../core/time/clock.ts';
import type { ReceiverCall } from '../call.ts';
import type { Envelope } from './envelope.ts';

/** It goes up when a field is removed or changes its meaning. */
const VERSION = 1;

export function webhookCall(url: string, signingKey: Uint8Array, { message, link, sentAt }: Envelope): ReceiverCall {
  const { id, type, at, page: _, ...data } = message;
  const body = JSON.stringify({
    version: VERSION,
    id,
    type,
    timestamp: new Date(at).toISOString(),
    data: { ...data, url: link },
  });
  const timestamp = String(Math.floor(sentAt / SECOND));
  const signature = btoa(String.fromCharCode(...hmac(sha256, signingKey, utf8ToBytes(`${id}.${timestamp}.${body}`))));
  return {
    url,
    body,
    headers: { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` },
  };
}
