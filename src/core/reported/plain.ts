// Attributes that no table describes, with a refresh's noise taken out.

import { isObject, type JsonObject } from '../value/json.ts';
import { Sealed } from '../value/resource.ts';

export function isBlock(value: unknown): value is JsonObject {
  return isObject(value) && !(value instanceof Sealed);
}

/** Equal for values that differ only in order, in spelling, or in how they say "not set". Empty for "not set". */
export function signatureOf(value: unknown): string {
  if (value instanceof Sealed) return '?';
  if (Array.isArray(value)) {
    const members = value.map((member) => (isBlock(member) ? signatureOf(member) : JSON.stringify(spellingOf(member))));
    return members.some(Boolean) ? `[${members.filter(Boolean).sort().join()}]` : '';
  }
  if (!isObject(value)) return value ? JSON.stringify(spellingOf(value)) : '';
  const entries = Object.entries(value).flatMap(([key, inner]) => {
    const signature = signatureOf(inner);
    return signature && `${JSON.stringify(key)}:${signature}`;
  });
  return entries.some(Boolean) ? `{${entries.filter(Boolean).sort().join()}}` : '';
}

/** A heredoc ends in a newline that APIs drop, and ARM gives ids back in another letter case. */
function spellingOf(value: unknown): string {
  if (typeof value === 'object' && value !== null) return signatureOf(value);
  const text = String(value ?? '').trimEnd();
  return /^\/subscriptions\//i.test(text) ? text.toLowerCase() : text;
}

const BOOKKEEPING =
  /(^|_)(etag|arn|status|state|version|revision|serial|fingerprint|checksum|hash|timestamp|at|date|by)$|^(last|latest|in_progress)_|modified|updated|created|^tags_all$/;

/** Whether its name says that the service keeps it, not a person. */
export function isBookkeeping(attribute: string): boolean {
  return BOOKKEEPING.test(attribute.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
}

export function isId(attribute: string): boolean {
  return /(^|_)ids?$|[a-z]Ids?$/.test(attribute);
}
