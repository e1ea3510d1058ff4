import { formatPath } from '../../../../core/diff/difference.ts';
import type { Change } from '../../../../core/repair/change.ts';
import type { Mask } from '../../../../core/secrets/mask.ts';
import type { JsonObject } from '../../../../core/value/json.ts';
import { normalise } from '../../../../core/value/normalise.ts';
import { isGroup, isSameValue, isSecret, type Value, valueAt } from '../../../../core/value/value.ts';
import type { FastlyClient } from '../../api/client.ts';
import { HOLDERS } from './holders/index.ts';
import { replacesDefault } from './holders/product.ts';
import type { Place } from './intent.ts';

/** Whether live has a change's `to`, its `from`, or something else. */
export type Standing = 'done' | 'pending' | 'overtaken';

export interface Look {
  /** It holds secrets, and must not outlive the step. */
  raw: JsonObject;
  standingOf(change: Change): Standing;
}

/** A fresh read of one place. Undefined when it is gone. */
export async function lookAt(place: Place, client: FastlyClient, mask: Mask): Promise<Look | undefined> {
  const { read, table } = HOLDERS[place.kind];
  const raw = await read(client, place);
  if (!raw) return undefined;
  const live = normalise(table, raw, { side: 'live', mask });
  return {
    raw,
    standingOf: (change) => {
      const value = valueAt(live, ...change.path);
      if (matches(change.to, value, mask)) return 'done';
      return replacesDefault(change) || matches(change.from, value, mask) ? 'pending' : 'overtaken';
    },
  };
}

/** A secret is compared by its digest, and a group by the fields that were planned. */
function matches(planned: Value | undefined, live: Value | undefined, mask: Mask): boolean {
  if (isGroup(planned))
    return (
      isGroup(live) && Object.entries(planned.entries).every(([key, one]) => matches(one, valueAt(live, key), mask))
    );
  const isPlain = live !== undefined && typeof live !== 'object';
  return isSameValue(planned, isSecret(planned) && isPlain ? mask(live) : live);
}

const MOST_NAMED = 3;

export function pathsOf(changes: readonly Change[]): string {
  const named = changes.slice(0, MOST_NAMED).map(({ path }) => formatPath(path));
  const more = changes.length - named.length;
  return named.join(', ') + (more > 0 ? ` and ${more} more` : '');
}
