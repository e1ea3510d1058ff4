import { setTimeout } from 'node:timers/promises';
import { SECOND } from '../core/time/clock.ts';
import { FOLLOW_AFTER_MS, SteadyClock } from '../core/time/steady-clock.ts';
import type { Transport } from '../http/gateway.ts';
import { fetchOutside } from '../http/node/fetch.ts';

export const systemClock = new SteadyClock({
  now: () => Date.now(),
  elapsed: () => performance.now(),
  sleep: (ms, signal) => setTimeout(ms, undefined, { signal }).catch(() => undefined),
});

/** Call it before anything is dated. `lastUsedAt` is the store's. */
export async function checkClock(lastUsedAt: number | undefined, say: (message: string) => void): Promise<void> {
  if (lastUsedAt === undefined) return;
  systemClock.resumeFrom(lastUsedAt);
  if (systemClock.isInDoubt())
    say(`The clock is far from the store's last use. Waiting ${FOLLOW_AFTER_MS / SECOND} s to see that it holds.`);
  await systemClock.settled();
}

export const network: Transport = { fetch: fetchOutside, clock: systemClock };
