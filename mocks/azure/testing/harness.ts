import { createManualClock, type ManualClock } from '../../clock.ts';
import type { Json } from '../json.ts';
import type { Settings } from '../model.ts';
import { type AzureSimulator, createAzureSimulator } from '../simulator.ts';
import { createShop, type Shop } from './shop.ts';

export const ORIGIN = 'https://arm.invalid';

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  readonly body: Json | null;
}

export interface Harness extends AzureSimulator {
  readonly clock: ManualClock;
  readonly shop: Shop;
  /** Takes an id, to which it adds an API version, or a whole URL. */
  call(method: string, target: string, body?: unknown, token?: string): Promise<Reply>;
  /** The state of the operation that a write began. */
  poll(write: Reply): Promise<Json | null>;
}

export function createHarness(settings: Partial<Settings> = {}): Harness {
  const clock = createManualClock();
  const azure = createAzureSimulator({ clock, ...settings });

  async function call(method: string, target: string, body?: unknown, token = azure.token): Promise<Reply> {
    const url = target.startsWith('/') ? `${ORIGIN}${target}?api-version=2025-12-01` : target;
    const init = { method, headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(body) };
    const response = await azure.fetch(new Request(url, init));
    return { status: response.status, headers: response.headers, body: JSON.parse((await response.text()) || 'null') };
  }

  return {
    ...azure,
    clock,
    shop: createShop(azure.account),
    call,
    poll: async ({ headers }) => (await call('GET', headers.get('azure-asyncoperation') ?? '')).body,
  };
}
