// A repair of a condition or an action names the whole element before and after, and finds it by that content.

import { withSide } from '../../../../core/codegen/keeping.ts';
import type { Change } from '../../../../core/repair/change.ts';
import { StepRefused } from '../../../../core/repair/step.ts';
import type { Mask } from '../../../../core/secrets/mask.ts';
import type { FieldTable } from '../../../../core/value/fields.ts';
import { isObject, type JsonObject } from '../../../../core/value/json.ts';
import { normalise } from '../../../../core/value/normalise.ts';
import type { Resource } from '../../../../core/value/resource.ts';
import { type Group, isGroup, textAt, type Value, valueAt } from '../../../../core/value/value.ts';
import type { ChangeStatus } from '../../../kit/write/guarded-write.ts';
import { changedFields } from '../../../kit/write/versionless/apply-changes.ts';
import type { PlainWrite } from '../../../kit/write/versionless/plain.ts';
import { summary } from '../repair.ts';
import { CONDITION_LISTS, joinedConditions, objectsIn } from './layout.ts';
import { distance, elementsAlong, elementsOf } from './pairing.ts';

const TAKES_EFFECT =
  'The rule takes effect at once. If it blocks, it starts blocking the requests that it then matches; if it allows, those that it no longer matches may be blocked.';

const NO_CONDITION_LEFT =
  'That would leave the rule with no condition, so that it might match every request. Restore its missing conditions too.';

export function writeRule(table: FieldTable): PlainWrite {
  return {
    method: 'PATCH',
    fields: Object.keys(table).filter((name) => name !== 'type'),
    whyBlocked: ({ path: [field, inner] }, { fields }) => {
      if (field === 'action' && textAt(fields, 'type') === 'templated_signal')
        return 'Fastly takes no change to the action of a templated rule. Run an apply, which replaces the rule.';
      return field === 'rate_limit' && inner === undefined
        ? 'Only a rule of the type rate_limit has a rate limit. Run an apply.'
        : undefined;
    },
    summary,
    widened: (change, resource) => widened(table, change, resource),
    statusOf: (change, live, mask) => statusOf(table, change, live, mask),
    changed: (changes, live, mask) => changed(table, changes, live, mask),
    body: (fields, live) => ({ json: bodyOf(fields, live) }),
    consequences: ({ path: [field], from, to }) =>
      field === 'description' || field === 'request_logging'
        ? {}
        : { warning: TAKES_EFFECT, isRemoval: to === undefined || groupsIn(to) < groupsIn(from) },
  };
}

function groupsIn(value: Value | undefined): number {
  return elementsOf(value).reduce((sum, [, inner]) => sum + 1 + groupsIn(inner), 0);
}

/** An element has one difference at most, so the rest of it is as state has it. */
function widened(table: FieldTable, change: Change, { fields }: Resource): Change {
  const path = elementsAlong(table, change.path)[0]?.path;
  if (!path || path.length === change.path.length) return change;
  const having = (live: Value | undefined): Value | undefined =>
    valueAt(withSide(fields, [{ path: change.path, kind: 'changed', live, severity: 'info' }], 'live'), ...path);
  return { ...change, path, from: having(change.from), to: having(change.to) };
}

function statusOf(table: FieldTable, { path, from, to }: Change, live: Group, mask: Mask): ChangeStatus | undefined {
  const fields = elementsAlong(table, path)[0]?.fields;
  if (!fields) return undefined;
  const elements = elementsOf(valueAt(live, ...path.slice(0, -1)));
  const has = (wanted: Value | undefined): boolean =>
    isGroup(wanted) && elements.some(([, one]) => distance(fields, wanted, one, mask) === 0);
  if (has(from)) return 'pending';
  if (to === undefined || has(to)) return 'done';
  return from === undefined ? 'pending' : 'overtaken';
}

function changed(table: FieldTable, changes: Change[], live: JsonObject, mask: Mask): JsonObject {
  const ofValues = changes.filter(({ path }) => elementsAlong(table, path).length === 0);
  const fields = { ...changedFields(table, live, ofValues) };
  for (const change of changes) {
    const [element] = elementsAlong(table, change.path);
    const [name = '', inner = '', key] = change.path;
    if (!element) continue;
    const value = fields[name] ?? live[name];
    const edit = (list: unknown): JsonObject[] => withElement(element.fields, objectsIn(list), change, mask);
    fields[name] = key !== undefined && isObject(value) ? { ...value, [inner]: edit(value[inner]) } : edit(value);
  }
  return fields;
}

function withElement(table: FieldTable, list: JsonObject[], { from, to }: Change, mask: Mask): JsonObject[] {
  const [wanted] = objectsIn([changedFields({ it: { type: 'block', fields: table } }, {}, [{ path: ['it'], to }]).it]);
  if (!isGroup(from)) return wanted ? [...list, wanted] : list;
  return list.flatMap((one) => {
    if (distance(table, from, normalise(table, one, { side: 'live', mask }), mask) > 0) return [one];
    return wanted ? [patched(table, one, wanted, mask)] : [];
  });
}

/** What stays keeps its place, since a plan shows a new order, and keeps what Driftline does not model. */
function patched(table: FieldTable, live: JsonObject, wanted: JsonObject, mask: Mask): JsonObject {
  const lists = Object.entries(table).flatMap(([name, field]) => {
    if (field.type !== 'collection' || wanted[name] === undefined) return [];
    const read = (one: JsonObject): Group => normalise(field.fields, one, { side: 'live', mask });
    const isAmong = (others: JsonObject[]): ((one: JsonObject) => boolean) => {
      const known = others.map(read);
      return (one) => known.some((other) => distance(field.fields, other, read(one), mask) === 0);
    };
    const [present, asked] = [objectsIn(live[name]), objectsIn(wanted[name])];
    const [isAsked, isPresent] = [isAmong(asked), isAmong(present)];
    const missing = asked.filter((one) => !isPresent(one));
    const kept = present.flatMap((one) =>
      isAsked(one) ? [one] : missing.splice(0, 1).map((other) => patched(field.fields, one, other, mask)),
    );
    return [[name, [...kept, ...missing]]];
  });
  // An action's other settings belong to its type.
  const isOtherType = wanted.type !== undefined && wanted.type !== live.type;
  return { ...(isOtherType ? {} : live), ...wanted, ...Object.fromEntries(lists) };
}

/** Fastly keeps what a body leaves out, and its own client always sends the scope. */
function bodyOf(fields: JsonObject, live: JsonObject): JsonObject {
  const { action, applies_to, rate_limit: limit, ...rest } = fields;
  const values = Object.entries(rest).filter(([name]) => !CONDITION_LISTS.includes(name));
  const conditions = CONDITION_LISTS.some((name) => name in fields) && joinedConditions({ ...live, ...fields });
  if (conditions && conditions.length === 0 && live.type !== 'templated_signal')
    throw new StepRefused(NO_CONDITION_LEFT);
  return {
    ...Object.fromEntries(values),
    ...(conditions && { conditions }),
    ...(action !== undefined && { actions: withoutBlanks(action) }),
    ...(isObject(limit) && { rate_limit: { ...limit, client_identifiers: withoutBlanks(limit.client_identifiers) } }),
    scope: applies_to ? { type: 'account', applies_to } : live.scope,
  };
}

function withoutBlanks(list: unknown): JsonObject[] {
  return objectsIn(list).map((one) => Object.fromEntries(Object.entries(one).filter(([, value]) => value)));
}
