// Ways in which a state and the API spell the same thing differently.
import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { type Content, type ScalarField, text } from '../../../core/value/fields.ts';
import { type Scalar, textAt, type Value } from '../../../core/value/value.ts';

/** One of a fixed set of words, which the API takes in either case. */
export const keyword: ScalarField = text({ canonical: (word) => word.toLowerCase() });

/** VCL, compared byte for byte. Providers before 0.8 could store its SHA-1 instead. */
export const vclText: ScalarField = text({ equivalent: isSha1Of, isChecksum: isSha1, isFreeText: true });

export function isSha1(state: Value | undefined): boolean {
  return typeof state === 'string' && /^[0-9a-f]{40}$/.test(state);
}

function isSha1Of(state: Scalar, live: Scalar): boolean {
  return isSha1(state) && state === bytesToHex(sha1(utf8ToBytes(String(live))));
}

/** What a header object sets. One of type `request` or `fetch` goes to the origin. */
export function setByHeader(header: Value | undefined): Content {
  const destination = textAt(header, 'destination') ?? 'http.';
  const name = destination.replace(/^http\./i, '');
  const isInResponse = ['cache', 'response'].includes(textAt(header, 'type') ?? '');
  return { name, isForOrigin: !isInResponse && name !== destination };
}

/** The API stores `Name:value` as `Name: value`. */
export function spacedHeader(header: string): string {
  return header.trim().replace(/\s*:\s*/, ': ');
}

/** Fastly's Next-Gen WAF adds objects to a service, and the provider would delete them. */
export function addedByWaf(pattern: RegExp): (name: string) => string | undefined {
  return (name) => (pattern.test(name) ? "Fastly's own: its Next-Gen WAF added it." : undefined);
}
