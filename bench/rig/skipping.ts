import type { Transport } from '../../src/http/gateway.ts';

/** Tells the simulators how far the sender's clock is from the real one. */
export const SKEW_HEADER = 'x-clock-skew';

/** Real requests, on a clock that jumps over every wait. The budget then holds in simulated time, and costs no real time. */
export function skippingTransport(skewMs = 0): Transport & { skewMs(): number } {
  return {
    skewMs: () => skewMs,
    clock: {
      now: () => Date.now() + skewMs,
      sleep: async (ms) => {
        skewMs += ms;
      },
    },
    fetch: (request) => {
      request.headers.set(SKEW_HEADER, String(skewMs));
      return fetch(request);
    },
  };
}
