// Some accounts are listed by parts, such as subscriptions, that only the states name.
import { z } from 'zod';
import { DAY } from '../../../core/time/clock.ts';
import type { ReadCache } from './cache.ts';

const KEPT_DAYS = 30;

/** By scope, the day on which a state last named it. */
const LastNamed = z.record(z.string(), z.number());

export interface Scopes {
  current: string[];
  /** No state names them any more. They are still listed, so that what has left its state shows as unmanaged. */
  former: string[];
}

export async function scopesOf(connection: string, current: string[], cache: ReadCache, now: number): Promise<Scopes> {
  const stored = cache.stored(`connection ${connection}`, 'scopes', LastNamed);
  const today = Math.floor(now / DAY);
  const former = Object.entries((await stored.get()) ?? {}).filter(
    ([scope, day]) => !current.includes(scope) && today - day <= KEPT_DAYS,
  );
  const all = [...former, ...current.map((scope) => [scope, today] as const)];
  if (all.length > 0) await stored.set(Object.fromEntries(all));
  return { current, former: former.map(([scope]) => scope) };
}
