// The one rule for secrets that no schema marks. Field tables say what a value is, and this says what of it is masked.

import type { Content, Field, FieldTable } from '../value/fields.ts';
import { canonicalJson, own } from '../value/json.ts';
import { type Group, isGroup, isSet, type Path, readableText, type Secret, type Value } from '../value/value.ts';
import { credentialsIn, headerValueIn, literalsIn, randomWordsIn, type Span } from './credentials.ts';
import type { Mask } from './mask.ts';
import { placeholder, replaceSpans } from './placeholder.ts';
import { isSwitchWord, saysSecret } from './secret-names.ts';

/** Enough of a digest to tell two secrets in a text apart by eye. The whole text's digest decides what differs. */
const SHOWN_DIGITS = 8;
const LEADING_WORDS = /^(?:(?:[a-z]{3,}|[A-Z]{3,})[_/-])+/;

/** Where a value is: in a field, or at a path inside a map or a tree. `owner` holds it, if that is known. */
interface Position {
  field: Field | undefined;
  inner: Path;
  owner: Value | undefined;
}

export interface Placed {
  path: Path;
  value: Value;
  owner?: Value;
}

/** Answers with the same object where nothing in it is secret. */
export function maskByRule(table: FieldTable, fields: Group, mask: Mask): Group {
  return maskGroup(fields, rootOf(table), mask);
}

/** For a value that was taken out of a resource. `owner` is the element or block that held it. */
export function maskByRuleAt(table: FieldTable, { path, value, owner }: Placed, mask: Mask): Value {
  return maskAt(value, positionOf(table, path, owner), mask);
}

/** The key of an item and the member of a set are part of a path, and can be secrets. */
export function maskPath(table: FieldTable, path: Path, mask: Mask): Path {
  return path.map((key, index) => {
    const at = positionOf(table, path.slice(0, index));
    if (at.field?.type === 'map') return maskKey(key, mask);
    return at.field?.type === 'set' ? (readableText(maskAt(key, at, mask)) ?? placeholder()) : key;
  });
}

/** A glob that spells a masked key or member out must be masked too, to find it. */
export function maskGlobs(table: FieldTable, globs: Path, mask: Mask): Path {
  const masked = maskPath(table, globs, mask);
  return globs.map((glob, index) => (glob.includes('*') ? glob : (masked[index] ?? glob)));
}

/** A table of API keys has them as its keys. What comes before the secret stays, for a glob such as `session_*`. */
export function maskKey(key: string, mask: Mask): string {
  const starts = [
    ...credentialsIn(key).map(([from]) => from),
    ...randomWordsIn(key).map(([from, to]) => from + (LEADING_WORDS.exec(key.slice(from, to))?.[0].length ?? 0)),
  ];
  const masked = starts.length > 0 && mask(key);
  return masked ? key.slice(0, Math.min(...starts)) + placeholder(masked.digest) : key;
}

function rootOf(fields: FieldTable): Position {
  return { field: { type: 'block', fields }, inner: [], owner: undefined };
}

function positionOf(table: FieldTable, path: Path, owner?: Value): Position {
  return path.reduce((at, key) => into(at, key, owner), rootOf(table));
}

function into({ field, inner }: Position, key: string, owner: Value | undefined): Position {
  if (field?.type === 'collection') return rootOf(field.fields);
  if (field?.type === 'block') return { field: own(field.fields, key), inner: [], owner };
  return { field, inner: [...inner, key], owner };
}

function maskGroup(parent: Group, at: Position, mask: Mask): Group {
  let hasChanged = false;
  const entries = Object.entries(parent.entries).map(([key, value]) => {
    const masked = maskAt(value, into(at, key, parent), mask);
    const shownKey = at.field?.type === 'map' ? maskKey(key, mask) : key;
    hasChanged ||= masked !== value || shownKey !== key;
    return [shownKey, masked] as const;
  });
  return hasChanged ? { ...parent, entries: Object.fromEntries(entries) } : parent;
}

function maskAt(value: Value, at: Position, mask: Mask): Value {
  if (isGroup(value)) return maskGroup(value, at, mask);
  const texts = isSet(value) ? value.members : typeof value === 'string' && value !== '' ? [value] : [];
  if (texts.length === 0) return value;
  const content = contentAt(at, mask);
  const isWhole = texts.some((text) => isSecretWhole(text, content));
  const shown = isWhole ? [] : texts.map((text) => withPlaceholders(text, content, mask));
  if (!isWhole && shown.every((text, index) => text === texts[index])) return value;
  // A tree has no types to say that a text was a list, so it keeps lists as JSON.
  const spell = isSet(value) && at.field?.type === 'tree' ? canonicalJson : (lines: string[]) => lines.join('\n');
  const secret: Secret | '' = mask(spell(texts));
  return isWhole || !secret ? secret : { ...secret, text: spell(shown) };
}

function contentAt({ field, inner, owner }: Position, mask: Mask): Content {
  if (field?.type !== 'map') return field?.content?.(owner, inner) ?? { isFreeText: field?.isFreeText };
  const [key = ''] = inner;
  // A configured path names the key as it was, and would no longer find the value.
  return { name: key, isFreeText: true, isSecret: field.secret || maskKey(key, mask) !== key };
}

function isSecretWhole(text: string, { isSecret, isForOrigin, name = '', syntax }: Content): boolean {
  return isSecret || (!syntax && (isForOrigin || (saysSecret(name) && !isSwitchWord(text))));
}

function withPlaceholders(text: string, content: Content, mask: Mask): string {
  const hasSecretLiterals = content.syntax === 'expression' && (content.isForOrigin || saysSecret(content.name ?? ''));
  const spans: Span[] = [
    ...credentialsIn(text),
    ...(content.isFreeText ? randomWordsIn(text) : []),
    ...(content.syntax === 'header-line' ? headerValueIn(text) : []),
    ...(hasSecretLiterals ? literalsIn(text) : []),
  ];
  if (spans.length === 0) return text;
  return replaceSpans(text, spans, (secret) => placeholder((mask(secret) || undefined)?.digest.slice(0, SHOWN_DIGITS)));
}
