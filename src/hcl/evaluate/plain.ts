// A traced value as a whole.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { oncePerObject } from '../../core/collections.ts';
import type { Traced, TracedList, TracedMap, Unknown } from './traced.ts';
import { onlyProviderKnows, sortedEntries } from './values.ts';

export type Plain = string | number | boolean | null | Plain[] | { [key: string]: Plain };

export interface Summary {
  size: number;
  depth: number;
  /** Some part of it is. */
  isSensitive: boolean;
  /** The first part that is not known. */
  unknown?: Unknown;
}

/** Kept for each collection, because one may be part of many others, many times over. */
const summaryOfElements = oncePerObject((elements: TracedList['items'] | TracedMap['entries']): Summary => {
  const whole: Summary = { size: 1, depth: 1, isSensitive: false, unknown: undefined };
  for (const element of elements.values()) {
    const { size, depth, isSensitive, unknown } = summaryOf(element);
    whole.size += size;
    whole.depth = Math.max(whole.depth, depth + 1);
    whole.isSensitive ||= isSensitive;
    whole.unknown ??= unknown;
  }
  return whole;
});

export function summaryOf(value: Traced): Summary {
  const isSensitive = value.isSensitive === true;
  if (value.kind === 'unknown') return { size: 1, depth: 0, isSensitive, unknown: value };
  if (value.kind === 'scalar') {
    const size = typeof value.value === 'string' ? 1 + (value.value.length >> 4) : 1;
    return { size, depth: 0, isSensitive, unknown: undefined };
  }
  const summary = summaryOfElements(value.kind === 'list' ? value.items : value.entries);
  const open = value.kind === 'map' && value.resource ? onlyProviderKnows(value.resource, value.origin) : undefined;
  if (!isSensitive && !open) return summary;
  return { ...summary, isSensitive: isSensitive || summary.isSensitive, unknown: open ?? summary.unknown };
}

/** What is unknown in it becomes null: ask `summaryOf` first. */
export function plainOf(value: Traced): Plain {
  if (value.kind === 'list') return value.items.map(plainOf);
  if (value.kind === 'map') return Object.fromEntries(sortedEntries(value).map(([key, each]) => [key, plainOf(each)]));
  return value.kind === 'scalar' ? value.value : null;
}

const LONGEST_FINGERPRINT = 4096;

const fingerprintOfParts = oncePerObject((value: TracedList | TracedMap | Unknown): string => {
  let text: string;
  if (value.kind === 'list') text = `[${value.items.map(fingerprint)}]`;
  else if (value.kind === 'map') {
    text = `{${sortedEntries(value).map(([key, each]) => `${JSON.stringify(key)}:${fingerprint(each)}`)}}`;
  } else {
    const inputs = value.origin.kind === 'computed' ? value.origin.from : [];
    text = `?${JSON.stringify([value.reason, value.reference?.attribute])}(${inputs.map(fingerprint)})`;
  }
  return text.length > LONGEST_FINGERPRINT ? `#${bytesToHex(sha256(utf8ToBytes(text)))}` : text;
});

/** Equal for equal values, wherever they are written. That of an unknown one moves with its inputs. It may hold secrets. */
export function fingerprint(value: Traced): string {
  return value.kind === 'scalar' ? JSON.stringify(value.value) : fingerprintOfParts(value);
}
