import { setTimeout } from 'node:timers/promises';
import type { Clock } from '../core/clock.ts';
import type { Transport } from '../gateway/gateway.ts';

export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) => setTimeout(ms, undefined, { signal }).catch(() => undefined),
};

export const network: Transport = { fetch: (request) => fetch(request), clock: systemClock };
