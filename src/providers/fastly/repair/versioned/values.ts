// What changes make of a version in normal form.

import { unique } from '../../../../core/collections.ts';
import type { Change } from '../../../../core/repair/change.ts';
import { type Mask, maskValue } from '../../../../core/secrets/mask.ts';
import { type JsonObject, own } from '../../../../core/value/json.ts';
import { normalise } from '../../../../core/value/normalise.ts';
import {
  type Group,
  group,
  isBlank,
  isGroup,
  isSameValue,
  isSecret,
  keysAt,
  type Value,
  valueAt,
} from '../../../../core/value/value.ts';
import { withChanges } from '../../../kit/repair/edits.ts';
import type { Part } from './parts.ts';

export type Fields = ReadonlyMap<string, Value>;

/** The change that creates or deletes the part as a whole, if there is one. */
export function wholeChange({ at, name }: Part, changes: readonly Change[]): Change | undefined {
  return name === undefined ? undefined : changes.find(({ path }) => path.length === at.length);
}

export function isDeleted(part: Part, changes: readonly Change[]): boolean {
  const whole = wholeChange(part, changes);
  return whole !== undefined && whole.to === undefined;
}

export function fieldsIn(part: Part, raw: JsonObject | undefined, mask: Mask): Group {
  return normalise(part.fields, raw ?? {}, { side: 'live', mask });
}

/** The fields that changes give a part, each in full: a set with all its members. */
export function wantedFields(part: Part, changes: readonly Change[], before: Group): Map<string, Value> {
  const inside = changes.map((change) => ({ ...change, path: change.path.slice(part.at.length) }));
  const after = withChanges(before, inside);
  const isNew = wholeChange(part, changes) !== undefined;
  const names = isNew ? keysAt(after) : unique(inside.flatMap(({ path }) => path.slice(0, 1)));
  return new Map(
    names.flatMap((name) => {
      const [field, value = group([])] = [own(part.fields, name), valueAt(after, name)];
      const isFastlys = field?.api === 'id' || (isNew && field?.leftToCdn?.(value));
      return field && !isFastlys ? [[name, value] as const] : [];
    }),
  );
}

/** The wanted fields that `found` does not have. One that Fastly leaves out counts as blank. */
export function unmetFields(wanted: Fields, found: Group, mask: Mask): Fields {
  return new Map([...wanted].filter(([name, value]) => !meets(value, valueAt(found, name), mask)));
}

export function meets(wanted: Value, found: Value | undefined, mask: Mask): boolean {
  if (found === undefined) return isBlank(wanted);
  if (isGroup(wanted) && !isBlank(wanted))
    return Object.entries(wanted.entries).every(([key, inner]) => meets(inner, valueAt(found, key), mask));
  return isSameValue(wanted, isSecret(wanted) ? maskValue(found, [[]], mask) : found);
}
