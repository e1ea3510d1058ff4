// A command speaks the HTTP API, whether to a running dashboard or to an engine of its own.

import type { z } from 'zod';
import { ErrorView } from '../api/views.ts';
import { parseBaseUrl } from '../core/base-url.ts';
import { connectionFault } from '../core/connection-fault.ts';
import { Failure } from '../core/failure.ts';
import { createMask, type Mask } from '../core/secrets/mask.ts';
import { Engine } from '../engine/engine.ts';
import { fetchOutside } from '../http/node/fetch.ts';
import { createApi } from '../proxy/api.ts';
import { loadConfiguration } from './config/files.ts';
import { wire } from './config/wiring.ts';
import { createLogger } from './logger.ts';
import { localIdentity } from './server/entrance.ts';
import { openStorage, storageAt } from './storage.ts';
import { checkClock } from './system.ts';
import { warn } from './terminal.ts';

export interface Client {
  /** With a body it is a POST, or for a file's bytes a PUT. A refusal is thrown as a `Failure`. */
  call<T>(schema: z.ZodType<T>, path: string, body?: object): Promise<T>;
  close(): Promise<void>;
  /** Only an engine of its own has the store's key. */
  mask?: Mask;
}

interface LocalOptions {
  state?: string[];
  config?: string;
  dataDir: string;
  allowRepairs?: boolean;
}

export interface ClientOptions extends LocalOptions {
  server?: string;
}

type Send = (path: string, init: RequestInit) => Promise<Response> | Response;

export async function clientFor({ server, ...local }: ClientOptions): Promise<Client> {
  return server ? remoteClient(server, process.env.DRIFTLINE_ACCESS_TOKEN) : localClient(local);
}

export function remoteClient(server: string, token: string | undefined): Client {
  const url = parseBaseUrl(server, '--server');
  if (!token)
    throw new Failure(
      'Set DRIFTLINE_ACCESS_TOKEN to an API token, or to the token in the link that `driftline serve` printed.',
    );
  const send: Send = (path, init) =>
    fetchOutside(`${url}/api${path}`, {
      ...init,
      redirect: 'error',
      headers: { ...init.headers, authorization: `Bearer ${token}` },
    }).catch((error) => {
      const dashboard = `The dashboard at ${url}`;
      const fault = connectionFault(dashboard, error) ?? `${dashboard} did not answer.`;
      throw new Failure(`${fault}${path.startsWith('/repairs/') ? ' A repair that it has begun goes on there.' : ''}`);
    });
  return { call: callsThrough(send), close: async () => undefined };
}

/** It shares the dashboard's data folder, since that is where the holds and the audit log are. */
async function localClient({ state, config, dataDir, allowRepairs }: LocalOptions): Promise<Client> {
  const wiring = wire(loadConfiguration(config), state);
  const logger = createLogger();
  const storage = storageAt(dataDir);
  if (storage.url)
    throw new Failure(
      'With DRIFTLINE_DATABASE_URL, only the active replica scans and repairs. Go through it with --server URL.',
    );
  const ifInUse = 'If it is the dashboard, go through it with --server URL.';
  const { store, digestKey, close } = await openStorage(storage, {
    ifInUse,
    onDamaged: ({ message }) => warn(message),
  });
  await checkClock(await store.lastUsedAt(), warn);
  const engine = new Engine({ ...wiring, store, digestKey, allowRepairs, logger });
  const api = createApi({
    engine: () => engine,
    logger,
    identify: localIdentity,
  });
  await engine.recover();
  await engine.loadCode();
  return {
    call: callsThrough((path, init) => api.request(`/api${path}`, init)),
    close: () => engine.stop().then(close),
    mask: createMask(digestKey),
  };
}

function callsThrough(send: Send): Client['call'] {
  return async (schema, path, body) => {
    const response = await send(path, requestWith(body));
    const answer: unknown = await response.json().catch(() => undefined);
    if (!response.ok)
      throw new Failure(ErrorView.safeParse(answer).data?.error ?? `The dashboard answered HTTP ${response.status}.`);
    const parsed = schema.safeParse(answer);
    if (!parsed.success) throw new Failure('The answer is not one that this release understands. Check --server.');
    return parsed.data;
  };
}

function requestWith(body: object | undefined): RequestInit {
  if (body instanceof Uint8Array) return { method: 'PUT', body: new Uint8Array(body) };
  return body ? { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) } : {};
}
