// Settings that protect a service, as data, and what a plan takes from them.

import { formatPath } from '../diff/difference.ts';
import type { Severity } from '../diff/severity.ts';
import { isObscure, obscured } from '../secrets/obscure.ts';
import { isBlank, isSameValue, isUnknown, keysAt, type Path, type Value, valueAt } from '../value/value.ts';
import type { RuleResult } from './hazard.ts';

/** Either value is undefined where its side leaves the setting, or its block, out. */
export type Weakens = (was: Value | undefined, becomes: Value | undefined) => boolean;

export interface Safeguard {
  path: Path;
  rule: string;
  severity: Severity;
  weakens: Weakens;
  /** It matters only where this holds, before and after, for the object that `path` starts from. */
  when?(owner: Value | undefined): boolean;
  title: string;
  /** What follows from the loss, as a sentence. */
  effect: string;
}

/** A resource, or one element of it, on both sides of a change. */
export interface Guarded {
  address: string;
  /** Such as `service “shop”`. */
  name: string;
  /** Where the element is within its resource. */
  at?: Path;
  before: Value | undefined;
  after: Value | undefined;
}

export const CHECK_INTENT = 'Keep the setting as it is, unless the loss is meant.';

/** Of several safeguards with one path, only the first that is weakened is told. */
export function checkSafeguards(safeguards: readonly Safeguard[], guarded: Guarded): RuleResult[] {
  const { address, name, at = [], before, after } = guarded;
  const results: RuleResult[] = [];
  const told = new Set<string>();
  for (const { path: inner, rule, severity, weakens, when, title, effect } of safeguards) {
    const path = [...at, ...inner];
    const place = formatPath(path);
    const [was, becomes] = [shownAt(before, inner), shownAt(after, inner)];
    if (told.has(place) || isSameValue(was, becomes) || (when && !(when(before) && when(after)))) continue;
    const hidden = [becomes, was].find(isObscure);
    if (hidden !== undefined && (weakens !== removed || isUnknown(becomes)))
      results.push(obscured(address, path, hidden));
    else if (weakens(was, becomes)) {
      const message = `The apply ${becomes === undefined ? 'removes' : 'changes'} ${place} in ${name}. ${effect}`;
      results.push({ rule, severity, address, path, title, message, advice: CHECK_INTENT });
    } else continue;
    told.add(place);
  }
  return results;
}

/** What is inside an unknown block is unknown too, and not absent. */
function shownAt(value: Value | undefined, [key, ...rest]: Path): Value | undefined {
  return key === undefined || isObscure(value) ? value : shownAt(valueAt(value, key), rest);
}

export const switchedOff: Weakens = (was, becomes) => was === true && becomes !== true;

/** For a setting that is on unless it says otherwise. */
export const optedOut: Weakens = (was, becomes) => was !== false && becomes === false;

/** It can tell even of a secret. */
export const removed: Weakens = (was, becomes) => isPresent(was) && !isPresent(becomes);

export const raised: Weakens = (was, becomes) =>
  typeof was === 'number' && typeof becomes === 'number' && becomes > was;

/** For a set or a collection. */
export const shrunk: Weakens = (was, becomes) => keysAt(was).some((key) => valueAt(becomes, key) === undefined);

/** `order` has the weakest first. A value that it lacks is not ranked, and one that is left out counts as `usual`. */
export function descends(order: readonly string[], usual = ''): Weakens {
  const rankOf = (value: Value | undefined): number => order.indexOf(String(value || usual));
  return (was, becomes) => rankOf(becomes) >= 0 && rankOf(becomes) < rankOf(was);
}

function isPresent(value: Value | undefined): boolean {
  return value !== undefined && !isBlank(value);
}

const SECURITY_HEADERS = [
  'Strict-Transport-Security',
  'Content-Security-Policy',
  'X-Frame-Options',
  'X-Content-Type-Options',
];

/** The usual spelling of a response header with which browsers protect a site's users. */
export function securityHeader(name: string | undefined): string | undefined {
  return SECURITY_HEADERS.find((header) => header.toLowerCase() === name?.toLowerCase());
}
