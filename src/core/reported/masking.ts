// The masking rule where no table says what a value is. Names decide, and doubt hides.

import type { Mask } from '../secrets/mask.ts';
import { maskByRuleAt, maskKey } from '../secrets/masking-rule.ts';
import { isRoutineHeader, saysSecret } from '../secrets/secret-names.ts';
import { type Content, set, text } from '../value/fields.ts';
import type { JsonObject } from '../value/json.ts';
import { Sealed } from '../value/resource.ts';
import { group, isWithin, type Path, UNKNOWN, type Value } from '../value/value.ts';
import { isBlock, isId, signatureOf } from './plain.ts';

/** Where a value is in its resource. */
export interface Position {
  /** The attributes and keys that lead to it, without the elements of lists. */
  names: Path;
  /** What holds it, on each side. */
  owners: readonly JsonObject[];
}

export interface Masking {
  mask: Mask;
  /** What any side of the plan marks as sensitive, by names alone, since sets are sorted anew on each side. */
  marked: readonly Path[];
}

const VALUE = /(^|_)(values?|content|text)$|[a-z]Values?$/;
const NAME = /(^|_)(name|key|header)$|[a-z](Name|Key)$/;

export function isMarked({ names }: Position, { marked }: Masking): boolean {
  return marked.some((path) => isWithin(names, path));
}

export function maskedValue(raw: unknown, at: Position, masking: Masking): Value {
  const { mask } = masking;
  if (raw instanceof Sealed) return UNKNOWN;
  if (isMarked(at, masking)) return mask(signatureOf(raw));
  if (isBlock(raw)) {
    const entries = Object.entries(raw).filter(([, inner]) => signatureOf(inner));
    const within = (name: string): Position => ({ names: [...at.names, name], owners: [raw] });
    return group(entries.map(([name, inner]) => [maskKey(name, mask), maskedValue(inner, within(name), masking)]));
  }
  if (Array.isArray(raw) && !isPlainList(raw)) {
    if (raw.length === 1) return maskedValue(raw[0], at, masking);
    return group(raw.map((element, index) => [`#${index + 1}`, maskedValue(element, at, masking)]));
  }
  const content = contentAt(at);
  if (typeof raw === 'boolean') return raw;
  if (typeof raw === 'number') return content.isForOrigin || content.name ? mask(raw) : raw;
  const value: Value = Array.isArray(raw) ? { kind: 'set', members: raw.map(String).sort() } : String(raw ?? '');
  const field = (Array.isArray(raw) ? set : text)({ content: () => content });
  return maskByRuleAt({ field }, { path: ['field'], value }, mask);
}

export function isPlainList(list: readonly unknown[]): boolean {
  return list.every((member) => typeof member !== 'object' || member === null);
}

function contentAt({ names, owners }: Position): Content {
  const own = names.at(-1) ?? '';
  // As in `{ name = "X-Api-Key", value = "…" }`.
  const labels = VALUE.test(own) ? owners.flatMap(labelsIn) : [];
  const isLabel = NAME.test(own) && !/key$/i.test(own);
  const isInHeader = names.some((name) => /header/i.test(name)) && !isLabel && !/(action|type)$/i.test(own);
  const headers = labels.length > 0 ? labels : [own.replace(/_?header$/i, '')];
  return {
    name: [...(isLabel ? [own] : names), ...labels].find(saysSecret),
    // Which way a header goes is not known, so it may be for an origin.
    isForOrigin: isInHeader && !headers.every(isRoutineHeader),
    isFreeText: !isId(own),
  };
}

function labelsIn(owner: JsonObject): string[] {
  return Object.entries(owner).flatMap(([name, value]) => (NAME.test(name) && typeof value === 'string' ? value : []));
}
