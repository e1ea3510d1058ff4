// A field that state holds as JSON text. No list in such a document has an order that matters.

import { groupBy, unique } from '../../../core/collections.ts';
import type { Comparison } from '../../../core/diff/report.ts';
import type { Severity } from '../../../core/diff/severity.ts';
import { withSides } from '../../../core/episode/changes.ts';
import { saysSecret } from '../../../core/secrets/secret-names.ts';
import type { Content, TreeField } from '../../../core/value/fields.ts';
import { canonicalJson, isObject, type JsonObject, parseJson } from '../../../core/value/json.ts';
import {
  type Group,
  group,
  isBlank,
  isGroup,
  isSameValue,
  isSet,
  keysAt,
  membersOf,
  type Path,
  readableText,
  type Value,
  valueAt,
} from '../../../core/value/value.ts';

export interface DocumentShape {
  severity: Severity;
  /** What Akamai fills in and means nothing to traffic, by its keys joined with dots. */
  dropped?: RegExp;
  /** What a missing key stands for. */
  defaults?(document: JsonObject): JsonObject;
  /**
   * The keys that the provider knows and leaves out when they are empty, at any depth. Any other that only one side has
   * may be unknown to the provider or to the export, and is not compared.
   */
  optional: readonly string[];
}

export function document(shape: DocumentShape): TreeField {
  const optional = new Set(shape.optional);
  return {
    type: 'tree',
    severity: shape.severity,
    content: contentIn,
    read(raw): Group | undefined {
      const json = typeof raw === 'string' ? parseJson(raw) : raw;
      return isObject(json) ? readObject({ ...shape.defaults?.(json), ...withoutEmpty(json) }, [], shape) : undefined;
    },
    compare(state, live, at): Comparison {
      const found: Comparison = { differences: [], notCompared: [], cosmetic: [] };
      compareAt(at, state, live, { found, optional, severity: shape.severity });
      return found;
    },
  };
}

/** A list of objects is a group that has an `order`. */
export function isList(value: Value | undefined): value is Group & { order: string[] } {
  return isGroup(value) && value.order !== undefined;
}

function withoutEmpty(object: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value != null && value !== ''));
}

function readObject(object: JsonObject, at: Path, shape: DocumentShape): Group {
  return group(
    Object.entries(withoutEmpty(object)).flatMap(([key, raw]) => {
      if (shape.dropped?.test([...at, key].join('.'))) return [];
      const value = readValue(raw, [...at, key], shape);
      return typeof value === 'object' && isBlank(value) ? [] : [[key, value] as const];
    }),
  );
}

function readValue(raw: unknown, at: Path, shape: DocumentShape): Value {
  if (typeof raw === 'string' || typeof raw === 'number' || typeof raw === 'boolean') return raw;
  if (!Array.isArray(raw)) return readObject(isObject(raw) ? raw : {}, at, shape);
  if (raw.every((item) => typeof item === 'string')) return { kind: 'set', members: unique(raw).sort() };
  const elements = raw.map((item) => readValue(item, at, shape));
  const entries = [...groupBy(elements, keyOf)].flatMap(([key, namesakes]) =>
    namesakes
      .map((element) => ({ element, text: canonicalJson(element) }))
      .sort((a, b) => (a.text < b.text ? -1 : 1))
      .map(({ element }, index) => [index === 0 ? key : `${key}#${index + 1}`, element] as const),
  );
  return { ...group(entries), order: entries.map(([key]) => key).sort() };
}

/** An element's key is the first of these that it has. */
export const KEYS = ['id', 'type', 'className', 'selector', 'group', 'name'];

/** Never from a value to match, which may be a secret. */
function keyOf(element: Value): string {
  if (typeof element === 'number') return String(element);
  const keys = KEYS.map((key) => valueAt(element, key));
  return String(keys.find((key) => typeof key === 'string' || typeof key === 'number') ?? 'item');
}

/** A condition on a header, a cookie or a parameter is often how a trusted client is let through. */
function contentIn(owner: Value | undefined, path: Path): Content {
  const key = path.at(-1) ?? '';
  if (!/^values?$/.test(key)) return { name: key, isFreeText: /^description$|Values$/.test(key) };
  const names = ['name', 'names', 'header']
    .map((name) => valueAt(owner, name))
    .flatMap((name) => (isSet(name) ? membersOf(name) : (readableText(name) ?? [])));
  return { name: names.find(saysSecret), isFreeText: names.length > 0 || path.some((step) => /Values$/.test(step)) };
}

interface Walk {
  found: Comparison;
  optional: ReadonlySet<string>;
  severity: Severity;
}

function compareAt(path: Path, state: Value | undefined, live: Value | undefined, walk: Walk): void {
  const isContainer = (isKind: typeof isSet | typeof isGroup): boolean => isKind(state) && isKind(live);
  if (isContainer(isGroup) || isContainer(isSet)) {
    for (const key of unique([...keysAt(state), ...keysAt(live)]).sort()) {
      const [was, is] = [valueAt(state, key), valueAt(live, key)];
      const isOneSided = was === undefined || is === undefined;
      if (!isOneSided || isList(state) || isSet(state)) compareAt([...path, key], was, is, walk);
      else if (isUnset(was ?? is)) continue;
      else if (walk.optional.has(key)) compareAt([...path, key], was, is, walk);
      else walk.found.notCompared.push({ path: [...path, key], reason: was === undefined ? NOT_IN_STATE : NOT_LIVE });
    }
  } else if (!isSameValue(state, live)) {
    const severity = /^(name|description|tag)$/.test(path[1] ?? '') ? 'low' : walk.severity;
    walk.found.differences.push(withSides({ path, kind: 'changed', severity }, state, live));
  }
}

const NOT_IN_STATE = 'The provider that wrote the state does not record it.';
const NOT_LIVE = 'The CDN does not report it.';

function isUnset(value: Value | undefined): boolean {
  return isGroup(value) && !isList(value) ? Object.values(value.entries).every(isUnset) : isBlank(value ?? '');
}
