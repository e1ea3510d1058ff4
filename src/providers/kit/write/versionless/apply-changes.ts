// Makes changes in an object as its API has it, and leaves all else in it as it is.

import { groupBy } from '../../../../core/collections.ts';
import type { Change } from '../../../../core/repair/change.ts';
import { StepRefused } from '../../../../core/repair/step.ts';
import type { CollectionField, Field, FieldTable, SetField } from '../../../../core/value/fields.ts';
import { isObject, type JsonObject, own } from '../../../../core/value/json.ts';
import { inWrittenOrder, isGroup, isSet, type Value } from '../../../../core/value/value.ts';
import { scalar } from './target.ts';

type Assignment = Pick<Change, 'path' | 'to'>;

/** The whole new value of each top-level field that the changes touch, under its API name. */
export function changedFields(table: FieldTable, live: JsonObject, changes: readonly Assignment[]): JsonObject {
  return Object.fromEntries(
    [...byFirstKey(changes)].map(([name, inner]) => {
      const field = fieldOf(table, name);
      return [field.api ?? name, changed(field, own(live, field.api ?? name), inner)];
    }),
  );
}

function changed(field: Field, live: unknown, changes: readonly Assignment[]): unknown {
  const whole = changes.find(({ path }) => path.length === 0);
  if (whole) return whole.to === undefined ? null : asJson(field, whole.to);
  const object = isObject(live) ? live : {};
  const list: unknown[] = Array.isArray(live) ? live : [];
  if (field.type === 'block') return { ...object, ...changedFields(field.fields, object, changes) };
  if (field.type === 'set') return withMembers(field, list, changes);
  if (field.type === 'collection') return withElements(field, list.filter(isObject), changes);
  if (field.type !== 'map') throw new StepRefused('Driftline cannot write a part of this value, so nothing was sent.');
  const items = new Map(Object.entries(object));
  for (const { path, to } of changes)
    if (to === undefined) items.delete(path[0] ?? '');
    else items.set(path[0] ?? '', scalar(to));
  return Object.fromEntries(items);
}

function withMembers({ canonical = String }: SetField, live: unknown[], changes: readonly Assignment[]): unknown[] {
  const touched = new Set(changes.map(({ path }) => path[0]));
  const added = changes.flatMap(({ path, to }) => (to === undefined ? [] : path.slice(0, 1)));
  return [...live.filter((member) => !touched.has(canonical(String(member)))), ...added];
}

function withElements(field: CollectionField, live: JsonObject[], changes: readonly Assignment[]): unknown[] {
  const element: Field = { type: 'block', fields: field.fields };
  const keyOf = (one: JsonObject): string => String(field.key(one) ?? '');
  const byKey = byFirstKey(changes);
  const touched = live.map(keyOf).filter((key) => byKey.has(key));
  const keys = new Set(touched);
  const added = [...byKey].filter(([key]) => !keys.has(key)).map(([, inner]) => inner);
  const isNew = (inner: Assignment[]): boolean => inner.every(({ path, to }) => path.length === 0 && to !== undefined);
  if (keys.size < touched.length || !added.every(isNew))
    throw new StepRefused('Driftline cannot tell which element of the list is meant, so nothing was sent.');
  const kept = live.map((one) => {
    const inner = byKey.get(keyOf(one));
    return inner ? changed(element, one, inner) : one;
  });
  return [...kept, ...added.map((inner) => changed(element, undefined, inner))].filter((one) => one !== null);
}

/** A value that was masked comes back as text, whatever its type. */
function asJson(field: Field, value: Value): unknown {
  if (field.type === 'bool') return String(scalar(value)) === 'true';
  if (field.type === 'int') return Number(scalar(value));
  if (field.type === 'set') return isSet(value) ? inWrittenOrder(value) : String(scalar(value)).split('\n');
  if (field.type === 'string' || field.type === 'tree' || !isGroup(value)) return scalar(value);
  const parts = Object.entries(value.entries).map(([key, to]) => ({ path: [key], to }));
  return field.type === 'block' && parts.length === 0 ? null : changed(field, undefined, parts);
}

function fieldOf(table: FieldTable, name: string): Field {
  const field = own(table, name);
  if (!field) throw new StepRefused(`This release of Driftline does not know the field "${name}".`);
  return field;
}

/** Each with the rest of its path. */
function byFirstKey(changes: readonly Assignment[]): Map<string, Assignment[]> {
  const groups = [...groupBy(changes, ({ path }) => path[0] ?? '')];
  return new Map(groups.map(([key, same]) => [key, same.map(({ path, to }) => ({ path: path.slice(1), to }))]));
}
