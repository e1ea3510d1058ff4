// A client list's fields, and how its items pair with those in state.

import { compareResource } from '../../../core/diff/compare-resource.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import {
  bool,
  collection,
  type FieldTable,
  inSomeReleases,
  int,
  prose,
  set,
  text,
} from '../../../core/value/fields.ts';
import { contentHash, isObject, type JsonObject } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import { Sealed } from '../../../core/value/resource.ts';
import { keysAt, textAt } from '../../../core/value/value.ts';
import { bareId } from '../ids.ts';
import type { ListApi } from './list-api.ts';

export const USERS = 'USER_ID';

/** A user's name is personal, and a key is shown wherever its item is. */
export function itemKey({ value, key, is_user }: JsonObject): unknown {
  const name = value || key || '';
  if (typeof name !== 'string') return name;
  return is_user ? `user ${contentHash(name.toLowerCase()).slice(0, 12)}` : name.toLowerCase();
}

const isSameName = (a: unknown, b: unknown): boolean => String(a).toLowerCase() === String(b).toLowerCase();

/** As the API writes one. */
function instant(date: string): string {
  return Number.isNaN(Date.parse(date)) ? date : new Date(date).toISOString().replace('Z', '+00:00');
}

export const TABLE: FieldTable = {
  name: text(),
  type: text(),
  notes: prose(),
  tags: set(),
  contract_id: text({ api: 'contractId', canonical: bareId }),
  group_id: int({ api: 'groupId' }),
  items: collection(
    {
      value: text({ equivalent: isSameName, isSecretIn: ({ is_user }) => is_user === true }),
      key: inSomeReleases(text({ equivalent: isSameName })),
      values: inSomeReleases(set({ content: (item) => ({ name: textAt(item, 'key') }) })),
      description: prose({ severity: 'medium' }),
      tags: set({ severity: 'medium' }),
      expiration_date: text({ api: 'expirationDate', canonical: instant }),
      is_user: bool({ uncompared: true }),
    },
    { key: itemKey, severity: 'high' },
  ),
};

function withEachItem(list: JsonObject, edit: (item: JsonObject) => JsonObject): JsonObject {
  if (list.type !== USERS || !Array.isArray(list.items)) return list;
  return {
    ...list,
    items: list.items.map((item) => (isObject(item) && !(item instanceof Sealed) ? edit(item) : item)),
  };
}

export function markedAsUsers(list: JsonObject): JsonObject {
  return withEachItem(list, (item) => ({ ...item, is_user: true }));
}

export const compareClientList: ListApi['compare'] = (resource, values, { mask, now }) => {
  // State has a user as the code names them, by id or by name.
  const inState = new Set<unknown>(keysAt(resource.fields, 'items'));
  const paired = withEachItem(values, (item) =>
    item.username && !inState.has(itemKey(item)) ? { ...item, value: item.username } : item,
  );
  const compared = compareResource(TABLE, resource, normalise(TABLE, paired, { side: 'live', mask }), mask);
  const hasExpired = ({ kind, state }: Difference): boolean =>
    kind === 'removed' && Date.parse(textAt(state, 'expiration_date') ?? '') <= now;
  return { ...compared, differences: compared.differences.filter((one) => !hasExpired(one)) };
};
