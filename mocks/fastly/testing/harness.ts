import { createManualClock, type ManualClock } from '../../clock.ts';
import type { ServiceDeclaration } from '../console/declarations.ts';
import { createFastlySimulator, type FastlySimulator, type FastlySimulatorOptions } from '../simulator.ts';

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  readonly body: unknown;
}

export interface SendOptions {
  readonly form?: string | Record<string, string>;
  readonly json?: unknown;
  readonly upload?: FormData;
  readonly token?: string;
  readonly signal?: AbortSignal;
}

export interface Harness extends FastlySimulator {
  readonly clock: ManualClock;
  /** Takes a method and a path, as in `GET /service`. */
  send(line: string, options?: SendOptions): Promise<Reply>;
  /** The body of a GET. */
  get(path: string): Promise<unknown>;
}

export const SHOP = {
  id: 'shop',
  name: 'shop',
  domain: [{ name: 'shop.example.com' }],
  condition: [{ name: 'is/static', type: 'REQUEST', statement: 'req.url ~ "^/static/"' }],
  backend: [
    { name: 'east (a)', address: 'east.example.com', weight: 99 },
    { name: 'west', address: '192.0.2.10', request_condition: 'is/static' },
  ],
  director: [{ name: 'pool', backends: ['east (a)', 'west'] }],
  dictionary: [{ name: 'flags', items: { beta: 'on' } }],
  acl: [{ name: 'office', entries: [{ ip: '198.51.100.0', subnet: 24 }] }],
  snippet: [{ name: 'blocklist', type: 'recv', dynamic: true, content: '# empty' }],
} satisfies ServiceDeclaration;

/** A simulator holding the service `shop`, with version 1 active, and a terse client for it. */
export function createHarness(options: Omit<FastlySimulatorOptions, 'clock'> = {}): Harness {
  const clock = createManualClock();
  const fastly = createFastlySimulator({ ...options, clock });
  fastly.account.createService(SHOP);

  async function send(
    line: string,
    { form, json, upload, token = fastly.token, signal }: SendOptions = {},
  ): Promise<Reply> {
    const [method, path = ''] = line.split(' ');
    const headers = { 'fastly-key': token, ...(json !== undefined && { 'content-type': 'application/json' }) };
    const body = upload ?? (form === undefined ? JSON.stringify(json) : new URLSearchParams(form));
    const response = await fastly.fetch(
      new Request(new URL(path, 'http://127.0.0.1'), { method, headers, body, signal }),
    );
    const isJson = response.headers.get('content-type') === 'application/json';
    return {
      status: response.status,
      headers: response.headers,
      body: await (isJson ? response.json() : response.text()),
    };
  }

  return { ...fastly, clock, send, get: async (path) => (await send(`GET ${path}`)).body };
}
