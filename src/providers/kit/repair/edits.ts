import { groupBy } from '../../../core/collections.ts';
import type { Change } from '../../../core/repair/change.ts';
import { type Group, group, isGroup, isSet, type Value } from '../../../core/value/value.ts';

type Edit = Pick<Change, 'path' | 'to'>;

/** Sets or removes the value at each path, in order. A set's member is its own value. Each group is copied once. */
export function withChanges(root: Group, changes: readonly Edit[]): Group {
  const changed = editedAt(0, root, changes);
  return isGroup(changed) ? changed : group([]);
}

function editedAt(depth: number, value: Value | undefined, edits: readonly Edit[]): Value | undefined {
  const lastWhole = edits.findLastIndex(({ path }) => path.length === depth);
  const base = lastWhole < 0 ? value : edits[lastWhole]?.to;
  const inside = groupBy(edits.slice(lastWhole + 1), ({ path }) => path[depth] ?? '');
  if (inside.size === 0) return base;
  if (isSet(base)) {
    const joining = [...inside].filter(([, own]) => own.at(-1)?.to !== undefined).map(([member]) => member);
    return { ...base, members: [...base.members.filter((member) => !inside.has(member)), ...joining].sort() };
  }
  const entries = new Map(isGroup(base) ? Object.entries(base.entries) : []);
  for (const [key, own] of inside) {
    const inner = editedAt(depth + 1, entries.get(key), own);
    if (inner === undefined) entries.delete(key);
    else entries.set(key, inner);
  }
  return group(entries);
}
