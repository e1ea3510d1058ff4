// A step's words name keys and fields but never values, which may turn out to be secret.
import { groupBy } from '../../../../../core/collections.ts';
import { quotedList } from '../../../../../core/text/words.ts';
import type { Edit } from '../intent.ts';
import { operationOf } from './holder.ts';

const VERBS = { create: 'add', update: 'change', delete: 'delete' };
const MOST_NAMED = 3;
const list = new Intl.ListFormat('en-GB');

/** `In dictionary “flags”, change “beta” and delete 40 items`. */
export function batchSummary({ place, changes }: Edit, plural: string): string {
  const byVerb = groupBy(changes, (change) => VERBS[operationOf(change)]);
  const parts = [...byVerb].map(([verb, some]) => {
    const keys = [...new Set(some.map(({ path }) => path[1] ?? ''))];
    return `${verb} ${keys.length > MOST_NAMED ? `${keys.length} ${plural}` : quotedList(keys)}`;
  });
  return `In ${place.label}, ${list.format(parts)}`;
}

/** `Set the name and comment of the service`. */
export function fieldSummary({ place, changes }: Edit): string {
  const fields = changes.map(({ path }) => (path.at(-1) ?? '').replace('_id', '').replaceAll('_', ' '));
  return `Set the ${list.format(fields)} of ${place.label}`;
}
