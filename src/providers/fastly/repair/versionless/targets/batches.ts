// For the objects whose elements are written many to a call.
import { groupBy, unique } from '../../../../../core/collections.ts';
import type { Change } from '../../../../../core/repair/change.ts';
import { quotedList } from '../../../../../core/text/words.ts';
import type { Edit } from '../../../../kit/write/versionless/target.ts';

const MAX_BATCH = 1000;
const MOST_NAMED = 3;
const VERBS = { create: 'add', update: 'change', delete: 'delete' };

/** Removals go last, so that a run of batches that stops part way has taken away as little as it can. */
export function inBatches(changes: Change[]): Change[][] {
  const ordered = changes.toSorted((a, b) => Number(a.to === undefined) - Number(b.to === undefined));
  return Array.from({ length: Math.ceil(ordered.length / MAX_BATCH) }, (_, index) =>
    ordered.slice(index * MAX_BATCH, (index + 1) * MAX_BATCH),
  );
}

export function operationOf({ from, to }: Change): keyof typeof VERBS {
  if (to === undefined) return 'delete';
  return from === undefined ? 'create' : 'update';
}

/** `In dictionary “flags”, change “beta” and delete 40 items`. */
export function batchSummary({ place, changes }: Edit, plural: string): string {
  const parts = [...groupBy(changes, (change) => VERBS[operationOf(change)])].map(([verb, some]) => {
    const keys = unique(some.map(({ path }) => path[1] ?? ''));
    return `${verb} ${keys.length > MOST_NAMED ? `${keys.length} ${plural}` : quotedList(keys)}`;
  });
  return `In ${place.label}, ${new Intl.ListFormat('en-GB').format(parts)}`;
}
