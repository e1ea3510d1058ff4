// A folder with a state, and a simulated Fastly account on a real socket and the real clock, for the built command.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { createFastlySimulator } from '../../mocks/fastly/simulator.ts';
import { serviceResource, stateDocument } from '../../mocks/fastly/terraform.ts';
import { temporaryFolder } from './files.ts';
import { addressOf } from './serving.ts';
import { SHOP } from './world.ts';

export const REAL_CLOCK = { now: Date.now, sleep };
export const SERVICE = { provider: 'fastly', id: 'shop' };

export async function createInstallation(configuration = undefined) {
  const cwd = temporaryFolder();
  const fastly = createFastlySimulator({ clock: REAL_CLOCK });
  fastly.account.createService(SHOP);
  writeFileSync(join(cwd, 'prod.tfstate'), stateDocument([serviceResource(fastly.account, 'shop')]));
  if (configuration) writeFileSync(join(cwd, 'driftline.yaml'), JSON.stringify(configuration));
  return { cwd, fastly, env: { FASTLY_API_KEY: fastly.token, FASTLY_API_URL: await addressOf(fastly.fetch) } };
}

/** Answers with the repair once it is no longer running. */
export async function stopped(server, { id }) {
  const read = () => server.call(`/repairs/${id}`);
  await expect.poll(read, { timeout: 40_000 }).not.toMatchObject({ status: 'running' });
  return read();
}

export async function startRepair(server, offer, service = SERVICE) {
  const { id, fingerprint, service: named } = await server.call('/repairs', { service, offer });
  return server.call(`/repairs/${id}/confirm`, { fingerprint, typedName: named.name });
}

/** Holds the next matching request at the CDN. `arrived` resolves when it is there, and `release` lets it go on. */
export function holdNext({ faults }, pattern) {
  const gate = { arrived: undefined, release: undefined };
  gate.arrived = new Promise((arrive) =>
    faults.on({ ...pattern, times: 1 }).until(() => {
      arrive();
      return new Promise((release) => Object.assign(gate, { release }));
    }),
  );
  return gate;
}
