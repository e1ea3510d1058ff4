import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Field, FieldTable } from '../value/fields.ts';
import { matchesGlob } from '../value/glob.ts';
import { contentHash, isObject, type JsonObject, own } from '../value/json.ts';
import {
  type Group,
  group,
  isGroup,
  isSameValue,
  isSecret,
  isSet,
  isWhollySecret,
  type Path,
  type Scalar,
  type Secret,
  type Value,
} from '../value/value.ts';

/** Turns a secret into its keyed digest. An empty one stays empty: that nothing is set is no secret. */
export type Mask = (value: Scalar) => Secret | '';

export function createMask(key: Uint8Array): Mask {
  return (value) =>
    value === ''
      ? ''
      : { kind: 'secret', digest: bytesToHex(hmac(sha256, key, utf8ToBytes(String(value)))).slice(0, 32) };
}

/** Tells whether stored digests were made with this mask's key. */
export function keyCheckOf(mask: Mask): string {
  return contentHash(mask('key check'));
}

/** Masks every plain value at or below each of `paths`, whose segments are globs. */
export function maskPaths(root: Group, paths: readonly Path[], mask: Mask): Group {
  if (paths.length === 0) return root;
  const masked = Object.entries(root.entries).map(
    ([key, value]) => [key, maskValue(value, below(paths, key), mask)] as const,
  );
  return { ...root, ...group(masked) };
}

export function maskValue(value: Value, paths: readonly Path[], mask: Mask): Value {
  if (isGroup(value)) return maskPaths(value, paths, mask);
  if (!paths.some((path) => path.length === 0)) return value;
  if (isSet(value)) return mask(value.members.join('\n'));
  if (isSecret(value)) return { kind: 'secret', digest: value.digest };
  return typeof value === 'object' ? value : mask(value);
}

/**
 * Whether a value is masked can rest on what is beside it, such as a header's name. Where `other` hides more of the
 * very same value, this side takes that form too, so that masking alone is never a difference.
 */
export function maskLike(side: Group, other: Group, mask: Mask): Group {
  let entries: Map<string, Value> | undefined;
  for (const [key, value] of Object.entries(side.entries)) {
    const theirs = own(other.entries, key);
    let like = value;
    if (isGroup(value) && isGroup(theirs)) like = maskLike(value, theirs, mask);
    else if (isSecret(theirs) && !isWhollySecret(value) && isSameValue(maskValue(value, [[]], mask), theirs))
      like = theirs;
    if (like === value) continue;
    entries ??= new Map(Object.entries(side.entries));
    entries.set(key, like);
  }
  return entries ? { ...side, ...group(entries) } : side;
}

export function unionOfPaths(a: readonly Path[], b: readonly Path[]): Path[] {
  return [...new Map([...a, ...b].map((path) => [JSON.stringify(path), path])).values()];
}

/** What is left of `paths` one level down, under `key`. A mark cannot tell numbered namesakes apart, so it has all. */
export function below(paths: readonly Path[], key: string): Path[] {
  if (paths.length === 0) return [];
  const unnumbered = key.replace(/#\d+$/, '');
  return paths
    .filter(([first]) => first === undefined || first === unnumbered || matchesGlob(first, key))
    .map((path) => path.slice(1));
}

/** A state's own note that a value is sensitive: attribute names and list indexes. */
export type Mark = readonly (string | number)[];

/**
 * The marks as paths. Terraform marks a whole set of blocks for one value in it, and obeying that would hide every
 * change there, so such a mark reaches only the fields of free text.
 */
export function markedPaths(table: FieldTable, attributes: JsonObject, marks: readonly Mark[]): Path[] {
  return marks.flatMap((mark) => pathsInTable(table, attributes, mark));
}

function pathsInTable(table: FieldTable, raw: unknown, [step, ...rest]: Mark): Path[] {
  if (step === undefined) return freeTextIn(table);
  if (typeof step !== 'string' || !isObject(raw)) return [];
  const row = Object.entries(table).find(([name, field]) => name === step || field.formerly?.includes(step));
  return row ? pathsInField(row[1], own(raw, step), rest).map((inner) => [row[0], ...inner]) : [];
}

function freeTextIn(table: FieldTable): Path[] {
  return Object.entries(table).flatMap(([name, field]) => {
    if (field.isFreeText) return [[name]];
    return 'fields' in field ? pathsInField(field, undefined, []).map((inner) => [name, ...inner]) : [];
  });
}

function pathsInField(field: Field, raw: unknown, mark: Mark): Path[] {
  if (field.type === 'set') return [[]];
  if (field.type !== 'block' && field.type !== 'collection') return [mark.map(String)];
  const [index, ...rest] = mark;
  const element: unknown = Array.isArray(raw) && typeof index === 'number' ? raw[index] : undefined;
  const inner = pathsInTable(field.fields, element, rest);
  if (field.type === 'block') return inner;
  const key = isObject(element) ? String(field.key(element)) : '*';
  return inner.map((path) => [key, ...path]);
}
