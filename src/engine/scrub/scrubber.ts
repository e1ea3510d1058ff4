// Takes secrets out of a stored row of any kind: from its values, its paths and subjects, and the sentences that quote them.

import type { Mask } from '../../core/secrets/mask.ts';
import type { Placed } from '../../core/secrets/masking-rule.ts';
import { placeholder } from '../../core/secrets/placeholder.ts';
import { isObject, type JsonObject, parseJson } from '../../core/value/json.ts';
import {
  type Group,
  group,
  isGroup,
  isValue,
  type Path,
  readableText,
  type Value,
  valueAt,
} from '../../core/value/value.ts';
import { KnownSecrets } from './known-secrets.ts';

export interface StoredResource {
  key: string;
  /** As state last had them, if that is known. */
  fields?: Group;
}

/** What has become secret. */
export interface Masking {
  value(resource: StoredResource, placed: Placed, mask: Mask): Value;
  path?(resource: StoredResource, path: Path, mask: Mask): Path;
  prose?(text: string): string;
  /** Only the members of sets are masked, since those are in paths too. */
  isOfMembers?: boolean;
}

/** The names under which a difference or a change has its two sides. */
const SIDES = { state: 0, to: 0, live: 1, from: 1 } as const;
const PROSE = new Set([
  ...['summary', 'reason', 'message', 'title', 'lines', 'problem', 'label', 'detail', 'advice', 'order', 'text'],
  ...['note', 'notes', 'warnings', 'effect', 'undo', 'obstacle', 'irreversible', 'blocker', 'neededBecause'],
  ...['codeChange', 'call', 'confirmation', 'value', 'before', 'after'],
]);

/** An intent is flat, so it has its paths as JSON text. */
const PATHS_IN_JSON = ['paths', 'earlier'];

const keyOf = (...parts: unknown[]): string => JSON.stringify(parts);

/** It learns as it goes, so give it snapshots first: only those show all that stood beside a value. */
export class Scrubber {
  readonly #masking: Masking;
  readonly #mask: Mask;
  readonly #known = new KnownSecrets();
  /** What takes the place of a path's segment, by that segment and the one before it. */
  readonly #segments = new Map<string, string>();
  readonly #masked = new Map<string, Value>();
  /** For each element, what the row says of its fields on each side. */
  readonly #owners = new Map<string, Map<string, Value>>();
  #resources = new Map<string, StoredResource>();

  constructor(masking: Masking, mask: Mask) {
    this.#masking = masking;
    this.#mask = mask;
  }

  /** A value as it is to be stored. Nothing is learnt from it. */
  masked(resource: StoredResource, placed: Placed): Value {
    return this.#masking.value(resource, placed, this.#mask);
  }

  /** The rows that follow are about these. */
  turnTo(resources: readonly StoredResource[]): void {
    this.#resources = new Map(resources.map((resource) => [resource.key, resource]));
    this.#masked.clear();
  }

  row(text: string): string {
    const row = parseJson(text);
    if (row === undefined) return this.#prose(text);
    this.#owners.clear();
    // What says that a value is secret can come after it, so the first walks only learn.
    this.#noteOwners(row);
    this.#walk(row);
    const scrubbed = JSON.stringify(this.#walk(row));
    return scrubbed === JSON.stringify(row) ? text : scrubbed;
  }

  /** For a list of resources' keys, each with its paths. */
  secretPaths(text: string): string {
    const entries = parseJson(text);
    if (!Array.isArray(entries)) return text;
    return JSON.stringify(entries.map(([key, paths]) => [key, this.#walk(paths, key, 'path')]));
  }

  #noteOwners(node: unknown, outer?: string): void {
    if (typeof node !== 'object' || node === null || isValue(node)) return;
    const resource = isObject(node) ? resourceIn(node, outer) : outer;
    const path = isObject(node) && pathIn(node.path);
    for (const [name, inner] of Object.entries(node)) {
      if (!path || !isValue(inner)) this.#noteOwners(inner, resource);
      else if (isSide(name)) this.#beside(resource, path.slice(0, -1), SIDES[name]).set(path.at(-1) ?? '', inner);
      else if (isGroup(inner))
        for (const side of [0, 1])
          for (const entry of Object.entries(inner.entries)) this.#beside(resource, path, side).set(...entry);
    }
  }

  #beside(resource: string | undefined, element: Path, side: number): Map<string, Value> {
    const key = keyOf(resource, element, side);
    const fields = this.#owners.get(key) ?? new Map();
    this.#owners.set(key, fields);
    return fields;
  }

  #walk(node: unknown, outer?: string, name = ''): unknown {
    if (typeof node === 'string' && PATHS_IN_JSON.includes(name) && node.startsWith('['))
      return JSON.stringify(this.#walk(parseJson(node) ?? node, outer, 'path'));
    if (typeof node === 'string') return this.#subject(node) ?? (PROSE.has(name) ? this.#prose(node) : node);
    if (Array.isArray(node))
      return (name === 'path' || name === 'secretPaths' || name === 'covers') && pathIn(node)
        ? this.#path(outer, node)
        : node.map((item) => this.#walk(item, outer, name));
    if (!isObject(node)) return node;
    const resource = resourceIn(node, outer);
    return Object.fromEntries(Object.keys(node).map((key) => [key, this.#member(node, key, resource)]));
  }

  #member(node: JsonObject, name: string, resource: string | undefined): unknown {
    const [inner, path] = [node[name], pathIn(node.path)];
    // Holds go by a finding's title, which the next scan gives again.
    if (name === 'title' && 'rule' in node) return inner;
    if (name === 'declared' && path && isObject(inner))
      return { value: this.#member({ path, live: inner.value }, 'live', resource) };
    const value = (name === 'fields' || (path && isSide(name))) && isValue(inner) ? inner : undefined;
    if (value === undefined) return this.#walk(inner, resource, name);
    if (node.kind === 'moved') return value;
    if (path && isSide(name)) return this.#side(resource, path, value, SIDES[name]);
    const stored =
      path || !isGroup(value) ? this.#stored(resource, path ?? []) : { key: resource ?? '', fields: value };
    return this.#masking.isOfMembers ? value : this.masked(stored, { path: path ?? [], value });
  }

  #side(resource: string | undefined, path: Path, value: Value, side: number): Value {
    const stored = this.#stored(resource, path);
    const parent = path.slice(0, -1);
    if (value === path.at(-1) && !isGroup(valueAt(stored.fields, ...parent))) {
      const masked = this.#masking.value(stored, { path: parent, value }, this.#learning);
      if (masked !== value) this.#segments.set(keyOf(path.slice(-2)), readableText(masked) ?? placeholder());
      return masked;
    }
    if (this.#masking.isOfMembers) return value;
    if (isGroup(value)) return this.masked(stored, { path, value });
    const key = keyOf(resource, path, value);
    // An item of a top-level map has thousands beside it, which say nothing of it.
    const owner =
      parent.length > 1 ? ownerOf(valueAt(stored.fields, ...parent), this.#beside(resource, parent, side)) : undefined;
    const masked = this.#masked.get(key) ?? this.#masking.value(stored, { path, value, owner }, this.#learning);
    if (masked !== value && typeof value === 'string') this.#masked.set(key, masked);
    return masked;
  }

  #path(resource: string | undefined, path: Path): Path {
    const masked = this.#masking.path?.(this.#stored(resource, path), path, this.#learning) ?? path;
    return path.map((segment, index) => {
      const key = keyOf(path.slice(Math.max(0, index - 1), index + 1));
      const replacement = this.#segments.get(key) ?? masked[index] ?? segment;
      if (replacement !== segment) this.#segments.set(key, replacement);
      return replacement;
    });
  }

  #subject(text: string): string | undefined {
    const [resource, rule, ...path] = (text.startsWith('["') && pathIn(parseJson(text))) || [];
    return resource?.includes(':') && rule ? keyOf(resource, rule, ...this.#path(resource, path)) : undefined;
  }

  #prose(text: string): string {
    const rest = this.#known.removedFrom(text);
    return this.#masking.prose?.(rest) ?? rest;
  }

  /** A stage's differences and some of a repair's name no resource. */
  #stored(key: string | undefined, [field = '']: Path): StoredResource {
    if (key !== undefined) return this.#resources.get(key) ?? { key };
    for (const one of this.#resources.values()) if (valueAt(one.fields, field) !== undefined) return one;
    return { key: '' };
  }

  readonly #learning: Mask = (secret) => {
    this.#known.add(String(secret));
    return this.#mask(secret);
  };
}

/** State's element with what the row says of it. */
function ownerOf(inState: Value | undefined, inRow: ReadonlyMap<string, Value>): Group {
  return group([...Object.entries(isGroup(inState) ? inState.entries : {}), ...inRow]);
}

function isSide(name: string): name is keyof typeof SIDES {
  return Object.hasOwn(SIDES, name);
}

function resourceIn({ resource, key, address }: JsonObject, outer: string | undefined): string | undefined {
  if (typeof resource === 'string') return resource;
  return typeof key === 'string' && address !== undefined ? key : outer;
}

function pathIn(found: unknown): Path | undefined {
  return Array.isArray(found) && found.every((segment) => typeof segment === 'string') ? found : undefined;
}
