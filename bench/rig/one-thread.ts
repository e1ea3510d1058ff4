// Simulated time would run on while the real ones waited for another thread, or for a real turn of the event loop.
import { createHmac, hash } from 'node:crypto';

/** As much of `crypto.subtle` as states and EdgeGrid need. */
export const instantCrypto = {
  digest: async (_: unknown, bytes: Uint8Array): Promise<Uint8Array> => hash('sha256', bytes, 'buffer'),
  importKey: async (_: unknown, key: Uint8Array): Promise<Uint8Array> => key,
  sign: async (_: unknown, key: Uint8Array, text: Uint8Array): Promise<Uint8Array> =>
    createHmac('sha256', key).update(text).digest(),
};

export class InstantChannel {
  readonly port1 = { onmessage(): void {}, close(): void {} };
  readonly port2 = { postMessage: (): void => queueMicrotask(() => this.port1.onmessage()) };
}
