import type { FastlySimulator } from '../../mocks/fastly/simulator.ts';
import type { StateFile } from './state-file.ts';

/** Spaces and brackets, because such names break clients that forget to escape them. */
export const EAST = 'east (primary) [1]';
export const WEST = 'west';
export const POOL = 'api_pool';

export function createShop({ account }: FastlySimulator): string {
  return account.createService({
    name: 'shop',
    domain: [{ name: 'shop.example.com' }],
    backend: [{ name: 'origin', address: 'origin.example.com', first_byte_timeout: 15_000 }],
  });
}

export function createApi({ account }: FastlySimulator): string {
  return account.createService({
    name: 'public-api',
    domain: [{ name: 'api.example.com' }],
    backend: [
      { name: EAST, address: 'east.example.com', weight: 99 },
      { name: WEST, address: 'west.example.com', weight: 50 },
    ],
    director: [{ name: POOL, backends: [EAST, WEST] }],
  });
}

/** State describes v1. The hotfix v2 was serving when someone switched the service off. */
export async function deactivatedShop(fastly: FastlySimulator, state: StateFile): Promise<string> {
  const id = createShop(fastly);
  await state.record(id);
  const dana = fastly.account.as('Dana');
  dana.change(id, { backend: [{ name: 'origin', first_byte_timeout: 45_000 }] });
  dana.deactivate(id);
  return id;
}

/** Changes a weight as old providers did, which drops the backend from its director. */
export function dropEast({ account }: FastlySimulator, id: string): void {
  account.change(id, (draft) => draft.recreateBackend(EAST, { weight: 9 }));
}
