import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, vi } from 'vitest';
import { FleetView, ServiceView } from '../../src/api/views.ts';
import type { Offer, ServiceRef } from '../../src/core/diff/report.ts';
import { Repair } from '../../src/core/repair/repair.ts';
import { execute, type Place } from './command.ts';

const COMMAND = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const STATE = ['--state', 'terraform.tfstate'];
/** A repair that does not end its problem would otherwise be taken for ever. */
const MOST_REPAIRS = 20;

export interface CheckedResource {
  readonly address: string;
  readonly status: string;
  readonly differences: readonly { path: string[]; state?: unknown; live?: unknown }[];
  readonly findings: readonly { rule: string; severity: string }[];
}

export interface Check {
  readonly exit: number | string;
  readonly resources: readonly CheckedResource[];
  readonly unmanaged: readonly { id: string }[];
}

export async function check(place: Place): Promise<Check> {
  const { exit, stdout, stderr } = await execute(
    process.execPath,
    [COMMAND, 'check', ...STATE, '--format', 'json'],
    place,
  );
  if (!stdout) throw new Error(`driftline check exited with ${exit}.\n${stderr}`);
  return { exit, ...JSON.parse(stdout) };
}

async function call(link: URL, path: string, body?: object): Promise<unknown> {
  const response = await fetch(`${link.origin}/api${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${link.searchParams.get('token')}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
  return response.json();
}

async function nextOffer(link: URL): Promise<{ service: ServiceRef; offer: Offer } | undefined> {
  for (const { provider, id } of FleetView.parse(await call(link, '/scans', {})).services) {
    const { report } = ServiceView.parse(await call(link, `/services/${provider}/${encodeURIComponent(id)}`));
    const offer =
      report.offers.find(({ resolves }) => resolves.length > 0) ??
      report.offers.find(({ selectable }) => selectable?.length);
    if (offer) return { service: { provider, id }, offer };
  }
  return undefined;
}

/** One confirmation must be enough. */
async function take(link: URL, service: ServiceRef, offer: Offer): Promise<void> {
  // What only live has, such as an attached rule set, is removed only when it is ticked.
  const selection = offer.resolves.length > 0 ? undefined : offer.selectable;
  const prepared = Repair.parse(await call(link, '/repairs', { service, offer: offer.id, selection }));
  const path = `/repairs/${prepared.id}`;
  await call(link, `${path}/confirm`, { fingerprint: prepared.fingerprint, typedName: prepared.service.name });
  const { status, message } = await vi.waitUntil(
    async () => {
      const repair = Repair.parse(await call(link, path));
      return repair.status !== 'running' && repair;
    },
    { timeout: 90_000, interval: 200 },
  );
  expect(status, `${offer.label}: ${message}`).toBe('succeeded');
}

/** Starts the dashboard, and takes each offer that resolves something until none is left. */
export async function repairEverything(place: Place): Promise<void> {
  const child = spawn(process.execPath, [COMMAND, 'serve', ...STATE, '--port', '0', '--allow-repairs'], place);
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      output += text;
    });
  }

  try {
    const printed = await vi.waitFor(
      () =>
        /http:\/\/127\.0\.0\.1:\S+(?=\s)/.exec(output)?.[0] ??
        expect.unreachable(`driftline serve did not start.\n${output}`),
      { timeout: 30_000 },
    );
    const link = new URL(printed);
    const taken: string[] = [];
    for (let next = await nextOffer(link); next; next = await nextOffer(link)) {
      if (taken.push(next.offer.label) > MOST_REPAIRS) throw new Error(`The offers do not end: ${taken.join(', ')}`);
      await take(link, next.service, next.offer);
    }
  } finally {
    child.kill('SIGKILL');
    await closed;
  }
}
