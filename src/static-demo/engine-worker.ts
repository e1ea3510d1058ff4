// The real proxy and engine, on sql.js and the simulators.
import './worker-globals.ts';
import type { Hono } from 'hono';
import initSqlJs from 'sql.js';
import wasmUrl from 'sql.js/dist/sql-wasm-browser.wasm?url';
import type { Clock } from '../core/time/clock.ts';
import { DEMO_OPERATOR, startDemo } from '../demo/demo.ts';
import type { Logger } from '../engine/runtime/logger.ts';
import { createApi } from '../proxy/api.ts';
import { sqlJsDialect } from '../store/drivers/sql-js.ts';
import { Store } from '../store/store.ts';
import { respond } from './bridge.ts';
import type { Started } from './engine-client.ts';

const clock: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) =>
    new Promise((resolve) => {
      if (signal?.aborted) return resolve();
      const wake = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', wake);
        resolve();
      };
      const timer = setTimeout(wake, ms);
      signal?.addEventListener('abort', wake);
    }),
};

const logger: Logger = { error: ({ err }, message) => console.error(message, err) };

/** sql.js keeps its database in a pretend file, which there is no need to lock, sync or journal to another. */
const NO_DISK = 'PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY';

async function start(): Promise<Hono> {
  // Fetched here, because sql.js would compile it as a stream, which fails unless the host knows its media type.
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`The host answered ${response.status} for ${wasmUrl}.`);
  const { Database } = await initSqlJs({ wasmBinary: await response.arrayBuffer() });
  const openStore = (): Promise<Store> => Store.open(sqlJsDialect(new Database().run(NO_DISK)));
  const demo = await startDemo({ openStore, clock, logger });
  return createApi({ ...demo, identify: () => DEMO_OPERATOR });
}

const api = start();
addEventListener('message', (event) => respond(event, async (request) => (await api).fetch(request)));
api.then(
  () => postMessage({} satisfies Started),
  (error: unknown) => postMessage({ failure: String(error) } satisfies Started),
);
