// Where code has a field, and back. A field is where the code would change if the field did.

import type { CodeStep } from '../code/code.ts';
import { oncePerObject } from '../collections.ts';
import { withSides } from '../episode/changes.ts';
import type { Field } from '../value/fields.ts';
import { canonicalJson, own } from '../value/json.ts';
import {
  type Group,
  group,
  isGroup,
  isSet,
  keysAt,
  type Path,
  type Value,
  type ValueSet,
  valueAt,
} from '../value/value.ts';
import type { Keeping, KeepLive } from './keeping.ts';
import { spellingOf } from './spellings.ts';

type Owner = Pick<Keeping, 'resource' | 'table'>;
type Place = readonly (string | number)[];

const OTHER = 'other';

/** Spelling copies what it passes through, so of a list with more than this it is shown only what the path leads to. */
const MOST_COPIED = 100;

export function codePathOf(keepLive: KeepLive, whole: Owner, path: Path): CodeStep[] {
  if (path.length === 0) return [];
  const owner = { ...whole, resource: { ...whole.resource, fields: narrowed(whole, path) } };
  const { fields } = owner.resource;
  const state = valueAt(fields, ...path);
  const parent = path.slice(0, -1);
  const live = otherThan(state, fieldAt(owner, parent), valueAt(fields, ...parent), path.at(-1) ?? '');
  if (state === undefined && live === undefined) return codePathOf(keepLive, owner, parent);

  const difference = withSides({ path, kind: 'changed', severity: 'info' }, state, live);
  const keeping = { ...owner, differences: [], kept: fields, neighbours: [], nameOf: (name: string) => name };
  const [first, ...others] = spellingOf(keepLive, keeping, [difference]).changes.map((change) => change.path);
  if (!first) return own(owner.table, path[0] ?? '') && path.length === 1 ? path : codePathOf(keepLive, owner, parent);
  const parting = first.findIndex((step, at) =>
    others.some((other) => canonicalJson(other[at]) !== canonicalJson(step)),
  );
  const shared = parting < 0 ? [...first] : first.slice(0, parting);
  // Emptying a list removes each of its elements, which may be just one.
  const isList = isSet(state) || fieldAt(owner, path)?.type === 'collection';
  return isList && typeof shared.at(-1) !== 'string' ? shared.slice(0, -1) : shared;
}

const isLong = oncePerObject((list: Group | ValueSet) => keysAt(list).length > MOST_COPIED);

function narrowed(owner: Owner, [name = '', key]: Path): Group {
  const { fields } = owner.resource;
  const list = valueAt(fields, name);
  const type = fieldAt(owner, [name])?.type;
  if (key === undefined || type === 'tree' || !(isGroup(list) || isSet(list)) || !isLong(list)) return fields;
  // A place among namesakes, or in a list whose order matters, rests on the others.
  if (list.order || /#\d+$/.test(key) || (isGroup(list) && valueAt(list, `${key}#2`) !== undefined)) return fields;
  const one = valueAt(list, key);
  const only: Value = isSet(list)
    ? { kind: 'set', members: one === undefined ? [] : [key] }
    : group(one === undefined ? [] : [[key, one]]);
  return group([...Object.entries(fields.entries), [name, only]]);
}

/** Undefined to take the value out. */
function otherThan(
  value: Value | undefined,
  within: Field | undefined,
  parent: Value | undefined,
  key: string,
): Value | undefined {
  if (isSet(parent)) return value === undefined ? key : undefined;
  if (value === undefined) return within?.type === 'map' ? OTHER : undefined;
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return value + 1;
  if (isSet(value)) return { kind: 'set', members: [...value.members, OTHER] };
  if (isGroup(value)) return undefined;
  return value === OTHER ? '' : OTHER;
}

/** An element of a collection counts as a block, and all inside a tree as that tree. */
function fieldAt({ table }: Owner, path: Path): Field | undefined {
  return path.reduce<Field | undefined>(
    (field, key) => {
      if (field?.type === 'collection') return { type: 'block', fields: field.fields };
      return field?.type === 'block' ? own(field.fields, key) : field?.type === 'tree' ? field : undefined;
    },
    { type: 'block', fields: table },
  );
}

export function fieldPathsOf(keepLive: KeepLive, owner: Owner, place: Place): Path[] {
  const byName = byNames(owner, [], place);
  return byName ? [byName] : bySpelling(keepLive, owner, [], place);
}

/** Most code names fields as their table does. */
function byNames(owner: Owner, at: Path, [step, ...rest]: Place): Path | undefined {
  if (step === undefined) return at;
  const field = fieldAt(owner, at);
  if (field?.type === 'map') return [...at, String(step)];
  if (field?.type === 'collection') {
    const key = typeof step === 'number' ? keysAt(owner.resource.fields, ...at)[step] : step;
    return key === undefined ? undefined : byNames(owner, [...at, key], rest);
  }
  if (field?.type !== 'block') return undefined;
  if (typeof step === 'number') return step === 0 ? byNames(owner, at, rest) : undefined;
  const [name] =
    Object.entries(field.fields).find(([name, { formerly }]) => name === step || formerly?.includes(step)) ?? [];
  return name === undefined ? undefined : byNames(owner, [...at, name], rest);
}

function bySpelling(keepLive: KeepLive, owner: Owner, at: Path, place: Place): Path[] {
  return keysAt(owner.resource.fields, ...at).flatMap((key): Path[] => {
    const path = [...at, key];
    const field = fieldAt(owner, path);
    if (!field || field.uncompared) return [];
    const steps = codePathOf(keepLive, owner, path);
    if (!steps.every((step, index) => index >= place.length || step === place[index])) return [];
    if (steps.length >= place.length) return [path];
    if (field.type === 'map' && steps.length > 0) return [[...path, String(place[steps.length])]];
    return field.type === 'block' ? bySpelling(keepLive, owner, path, place) : [];
  });
}
