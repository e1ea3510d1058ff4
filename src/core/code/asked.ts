// What code asks for at a difference's path, given its side of the resource. Unlike a plan's, that side has no defaults.

import { oncePerObject } from '../collections.ts';
import { comparePlanned } from '../diff/compare.ts';
import type { Difference } from '../diff/difference.ts';
import type { ResourceReport } from '../diff/report.ts';
import { type Mask, maskLike, maskValue } from '../secrets/mask.ts';
import type { Field, FieldTable } from '../value/fields.ts';
import { own } from '../value/json.ts';
import { PathIndex } from '../value/path-index.ts';
import type { Resource } from '../value/resource.ts';
import {
  type Group,
  group,
  isGroup,
  isSecret,
  isSet,
  isUnknown,
  isUnknownKey,
  isUnreadable,
  keysAt,
  type Path,
  type Value,
  valueAt,
} from '../value/value.ts';

/** What the code that Driftline was given says of a resource as state has it. */
export interface InCode {
  declared(resource: Resource, difference: Difference): Difference['declared'];
  /** Whether it surely asks for the live value, which state now holds too. */
  asksFor(resource: Resource, absorbed: Difference, report: ResourceReport): boolean;
}

/** `left-out` is an attribute that takes its provider's default. With no `value`, the thing is not to exist. */
export type Asked = 'unknown' | 'left-out' | { value?: Value };

const hasUnknownKey = oncePerObject((parent: Value & object) => keysAt(parent).some(isUnknownKey));

export function askedAt(table: FieldTable, fields: Group, path: Path): Asked {
  let field: Field | undefined = { type: 'block', fields: table };
  let value: Value = fields;
  for (const key of path) {
    if (!isGroup(value) && !isSet(value)) return 'unknown';
    const isAttribute: boolean = field?.type === 'block';
    field = inside(field, key);
    const next = valueAt(value, key);
    if (next !== undefined) value = next;
    else if (!isAttribute) return hasUnknownKey(value) ? 'unknown' : {};
    else return field?.type === 'collection' ? {} : 'left-out';
  }
  return isUnknown(value) || isUnreadable(value) ? 'unknown' : { value };
}

function inside(field: Field | undefined, key: string): Field | undefined {
  if (field?.type === 'collection') return { type: 'block', fields: field.fields };
  return field?.type === 'block' ? own(field.fields, key) : undefined;
}

/** The places where the code asks for something else than `state` holds, or for what is not known. */
export function departures(table: FieldTable, state: Group, fields: Group, mask: Mask): PathIndex<Difference> {
  const asked = maskLike(fields, state, mask);
  return new PathIndex(comparePlanned(table, maskLike(state, asked, mask), asked).differences);
}

/** What makes a value secret can be beside it, where the code may not say. So what any side hides, this one hides too. */
export function hiddenAsIn(value: Value, sides: readonly (Value | undefined)[], mask: Mask): Value {
  if (!isGroup(value)) return sides.some(isSecret) && !isSecret(value) ? maskValue(value, [[]], mask) : value;
  const entries = Object.entries(value.entries).map(([key, inner]) => {
    const others = sides.map((side) => (isSecret(side) ? side : valueAt(side, key)));
    return [key, hiddenAsIn(inner, others, mask)] as const;
  });
  return { ...value, ...group(entries) };
}
