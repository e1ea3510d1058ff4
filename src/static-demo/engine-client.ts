import { type Fetch, fetchFrom } from './bridge.ts';

/** The one message that the worker sends unasked. */
export interface Started {
  failure?: string;
}

/** Starts the engine off the main thread, so that scans never hold up the page. */
export function startEngine(): { ready: Promise<void>; fetch: Fetch } {
  const worker = new Worker(new URL('./engine-worker.ts', import.meta.url), { type: 'module' });
  const ready = new Promise<void>((resolve, reject) => {
    const fail = (cause: string): void => reject(new Error(`Its engine did not start: ${cause}`));
    worker.onmessage = ({ data: { failure } }: MessageEvent<Started>) => (failure ? fail(failure) : resolve());
    worker.onerror = ({ message }) => fail(message || 'its script could not be loaded. Reload to try again.');
  });
  return { ready, fetch: (request) => fetchFrom(worker, request) };
}
