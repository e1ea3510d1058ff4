// What is wrong with one TLS object, whether or not state agrees.

import type { Finding } from '../../../core/diff/finding.ts';
import { firstAndOthers, quoted, utcMinute } from '../../../core/text/words.ts';
import { DAY } from '../../../core/time/clock.ts';
import type { Path } from '../../../core/value/value.ts';
import type { MutualAuthentication, PrivateKey, Subscription } from './api.ts';

export const NOT_DEMANDED = 'fastly/client-certificates-not-demanded';

/** Issuing takes minutes, once the DNS records are there. */
const STUCK_AFTER_MS = DAY;
const CHECK_RECORDS = 'Check the DNS and CAA records that the subscription asks for';

export function notIssued(subscription: Subscription, now: number): Finding[] {
  const { state, domains, certificates, created_at, updated_at } = subscription;
  const names = firstAndOthers(domains.toSorted(), 'domain');
  if (state === 'failed') {
    const title = `Fastly has given up on a certificate for ${names}`;
    const message = `The subscription has failed, so no certificate is issued or renewed. ${CHECK_RECORDS}, and retry it in Fastly's console.`;
    return [{ rule: 'fastly/subscription-failed', severity: 'high', path: [], title, message, hasDeadline: true }];
  }
  // One that has a certificate waits again after an edit.
  const since = Date.parse(certificates.length > 0 ? updated_at : created_at);
  if (!['pending', 'processing'].includes(state) || now - since < STUCK_AFTER_MS) return [];
  const title = `The certificate for ${names} is not being issued`;
  const message = `The subscription has waited since ${utcMinute(since)}. ${CHECK_RECORDS}.`;
  return [{ rule: 'fastly/subscription-stuck', severity: 'medium', path: [], title, message }];
}

export function notDemanded({ id, name, enforced, activation_ids }: MutualAuthentication, path: Path): Finding[] {
  if (enforced || activation_ids.length === 0) return [];
  const title = 'Client certificates are not demanded';
  const message = `Mutual authentication ${quoted(name || id)} is not enforced, so clients get in without a valid certificate unless the service checks for one.`;
  return [{ rule: NOT_DEMANDED, severity: 'high', path, title, message, mayBeChoice: true }];
}

export function dueForRotation({ replace }: PrivateKey): Finding[] {
  if (!replace) return [];
  const title = 'Fastly advises replacing this private key';
  const message = 'Upload a new key with a certificate for it, and then remove this one.';
  return [{ rule: 'fastly/key-due-for-rotation', severity: 'low', path: [], title, message }];
}
