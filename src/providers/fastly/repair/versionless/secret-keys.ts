// An item's key can be a secret too. That of a new item is read again from state, and any other is found in live.
import type { Change } from '../../../../core/repair/change.ts';
import type { Mask } from '../../../../core/secrets/mask.ts';
import { maskKey } from '../../../../core/secrets/masking-rule.ts';
import { digestOfKey, hasPlaceholder } from '../../../../core/secrets/placeholder.ts';
import { isObject, type JsonObject, own } from '../../../../core/value/json.ts';
import type { Group } from '../../../../core/value/value.ts';

/** What of a change must be unmasked before it is written. */
export function fromState({ path, from, to }: Change): Group {
  const digest = from === undefined && digestOfKey(path.at(-1) ?? '');
  return {
    kind: 'group',
    entries: { ...(to !== undefined && { to }), ...(digest && { key: { kind: 'secret', digest } }) },
  };
}

export function withLiveKeys(changes: Change[], live: JsonObject, mask: Mask): Change[] {
  const [field] = changes.find(({ path }) => path.some(hasPlaceholder))?.path ?? [];
  const items = field && own(live, field);
  if (!isObject(items)) return changes;
  const keys = new Map(Object.keys(items).map((key) => [maskKey(key, mask), key]));
  return changes.map((change) => ({
    ...change,
    path: change.path.map((key, index) => (index === 0 ? key : (keys.get(key) ?? key))),
  }));
}
