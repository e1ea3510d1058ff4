// The API has one list of a rule's conditions, and the provider splits it by type, at every depth.

import { z } from 'zod';
import { saysSecret } from '../../../../core/secrets/secret-names.ts';
import { isObject, type JsonObject } from '../../../../core/value/json.ts';
import { Sealed } from '../../../../core/value/resource.ts';
import { TESTS_SECRET } from '../fields.ts';

/** A condition of any other type could mean anything, so the rule is then not understood. */
const Single = z.looseObject({ type: z.literal('single'), field: z.string() });
const Multival = z.looseObject({ type: z.literal('multival'), conditions: z.array(Single).nullish() });
const Group = z.looseObject({ type: z.literal('group'), conditions: z.array(z.union([Single, Multival])).nullish() });

export const Rule = z.looseObject({
  type: z.string(),
  enabled: z.boolean(),
  scope: z.looseObject({ type: z.string(), applies_to: z.array(z.string()) }),
  conditions: z.array(z.union([Single, Multival, Group])).nullish(),
  actions: z.array(z.looseObject({ type: z.string() })).nullish(),
});

/** The type of the conditions in each of the provider's lists. */
const TYPES = { condition: 'single', group_condition: 'group', multival_condition: 'multival' } as const;
export const CONDITION_LISTS = Object.keys(TYPES);

export function layOutRule({ actions, ...rule }: z.infer<typeof Rule>): JsonObject {
  return withSecretsMarked({ ...split(rule), action: actions, applies_to: rule.scope.applies_to });
}

function split({ conditions, ...owner }: JsonObject): JsonObject {
  if (owner.type === 'single') return owner;
  const lists = Object.entries(TYPES).map(([list, type]) => [
    list,
    objectsIn(conditions)
      .filter((one) => one.type === type)
      .map(split),
  ]);
  return { ...owner, ...Object.fromEntries(lists) };
}

/** The one list that the API takes, in the order in which the provider sends it. */
export function joinedConditions(owner: JsonObject): JsonObject[] {
  return Object.entries(TYPES).flatMap(([list, type]) =>
    objectsIn(owner[list]).map((one) => {
      const own = Object.entries(one).filter(
        ([name, value]) => value !== null && name !== TESTS_SECRET && !CONDITION_LISTS.includes(name),
      );
      return { ...Object.fromEntries(own), type, ...(type !== 'single' && { conditions: joinedConditions(one) }) };
    }),
  );
}

/** A test of a header is two conditions, one for its name and one for its value. The name tells what the value is. */
export function withSecretsMarked(owner: JsonObject): JsonObject {
  const isName = ({ field }: JsonObject): boolean => field === 'name';
  const namesSecret = objectsIn(owner.condition).some((one) => isName(one) && saysSecret(String(one.value)));
  const marked = (one: unknown): unknown => {
    if (!isObject(one) || one instanceof Sealed) return one;
    return namesSecret && !isName(one) ? { ...one, [TESTS_SECRET]: true } : withSecretsMarked(one);
  };
  const lists = CONDITION_LISTS.flatMap((name) => {
    const list = owner[name];
    return Array.isArray(list) ? [[name, list.map(marked)]] : [];
  });
  return { ...owner, ...Object.fromEntries(lists) };
}

export function objectsIn(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}
