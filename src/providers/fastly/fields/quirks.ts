// Ways in which a state and the API spell the same thing differently.
import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { type ScalarField, text } from '../../../core/fields.ts';
import type { Scalar } from '../../../core/value.ts';

/** One of a fixed set of words, which the API takes in either case. */
export const keyword: ScalarField = text({ canonical: (word) => word.toLowerCase() });

/** VCL, compared byte for byte. Providers before 0.8 could store its SHA-1 instead. */
export const vclText: ScalarField = text({ equivalent: isSha1Of, isFreeText: true });

function isSha1Of(state: Scalar, live: Scalar): boolean {
  return /^[0-9a-f]{40}$/.test(String(state)) && state === bytesToHex(sha1(utf8ToBytes(String(live))));
}

/** The API stores `Name:value` as `Name: value`. */
export function spacedHeader(header: string): string {
  return header.trim().replace(/\s*:\s*/, ': ');
}

/** Fastly's Next-Gen WAF adds objects to a service, and the provider would delete them. */
export function addedByWaf(pattern: RegExp): (name: string) => string | undefined {
  return (name) => (pattern.test(name) ? "Fastly's own: its Next-Gen WAF added it." : undefined);
}
