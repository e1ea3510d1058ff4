import { unique } from '../../../core/collections.ts';
import { fallBackOn } from '../../../core/failure.ts';
import { MINUTE } from '../../../core/time/clock.ts';
import type { Slot } from '../../kit/read/cache.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { FastlyClient } from '../api/client.ts';
import type { Event } from '../api/schemas.ts';

const ASK_AGAIN_MS = 10 * MINUTE;

type Actor = Pick<Event, 'user_id' | 'admin'>;

interface Authors {
  areNamed: boolean;
  nameOf(actor?: Actor): string | undefined;
}

/** Each user's name is read once. */
export async function readAuthors({ http, cache, clock }: ReadContext, actors: readonly Actor[]): Promise<Authors> {
  const user = (id: string): Slot<{ name?: string; askedAt: number }> => cache.slot(`user ${id}`);
  const ids = unique(actors.flatMap(({ user_id, admin }) => (user_id && !admin ? [user_id] : [])));
  for (const id of ids) {
    const [known, askedAt] = [user(id).get(), clock.now()];
    if (known && (known.name || askedAt - known.askedAt < ASK_AGAIN_MS)) continue;
    user(id).set({ name: await new FastlyClient(http).userName(id).catch(fallBackOn(undefined)), askedAt });
  }
  return {
    areNamed: ids.every((id) => user(id).get()?.name),
    nameOf({ user_id, admin } = {}): string | undefined {
      if (admin) return 'Fastly';
      return user_id ? user(user_id).get()?.name || `user ID ${user_id}` : undefined;
    },
  };
}
