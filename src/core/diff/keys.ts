// How services, resources and problems are named across scans.

import { Path } from '../value/value.ts';
import type { ServiceRef } from './report.ts';

export function serviceKey({ provider, id }: ServiceRef): string {
  return `${provider}:${id}`;
}

const RIVAL_NUMBER = /#\d+$/;

/** A further claim on a resource is reported under its key and a number, and is not compared. */
export function isRivalClaim({ key }: { key: string }): boolean {
  return RIVAL_NUMBER.test(key);
}

export function ownKeyOf({ key }: { key: string }): string {
  return key.replace(RIVAL_NUMBER, '');
}

/** Names a difference or finding across scans, whatever its values are. */
export function subjectOf(resourceKey: string, { rule, path }: { rule?: string; path: Path }): string {
  return JSON.stringify([resourceKey, rule ?? 'difference', ...path]);
}

export function partsOfSubject(subject: string): { resource: string; path: Path } {
  const [resource = '', , ...path] = Path.parse(JSON.parse(subject));
  return { resource, path };
}
