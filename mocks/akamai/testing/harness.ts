import { createManualClock, type ManualClock } from '../../clock.ts';
import type { Credentials } from '../clients.ts';
import { signatureOf } from '../edgegrid.ts';
import { type AkamaiSimulator, createAkamaiSimulator } from '../simulator.ts';
import type { Settings } from '../store.ts';
import { siteTree } from '../trees.ts';

export interface Sending {
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, string>>;
  readonly credentials?: Credentials;
  readonly origin?: string;
  readonly skewMs?: number;
}

export interface Answer {
  readonly status: number;
  readonly headers: Headers;
  readonly body: Record<string, unknown>;
  /** The status and, for a problem, its type after the version: `412 etag-conflict`. */
  readonly verdict: string;
}

export interface Harness extends AkamaiSimulator {
  readonly clock: ManualClock;
  /** The site, whose version 1 is active on both networks. */
  readonly id: string;
  /** The site's path. */
  readonly site: string;
  /** The query that names the default contract and group. */
  readonly group: string;
  /** `line` is a method and a path, with or without `/papi/v1`. */
  sign(line: string, sending?: Sending): Promise<Request>;
  send(line: string, sending?: Sending): Promise<Answer>;
}

export function setUp(settings: Partial<Settings> = {}): Harness {
  const clock = createManualClock();
  const simulator = createAkamaiSimulator({ clock, ...settings });
  const { account } = simulator;
  account.createEdgeHostname('www.example.com.edgekey.net');
  const rules = siteTree({ cpCode: account.createCpCode('site traffic') });
  const id = account.createProperty({ name: 'site', rules, hostnames: ['www.example.com'], note: 'First' });

  async function sign(line: string, sending: Sending = {}): Promise<Request> {
    const { credentials = simulator.credentials, origin = `https://${credentials.host}`, skewMs = 0 } = sending;
    const [method = '', path = ''] = line.split(' ');
    const url = new URL(path.startsWith('/papi/') ? path : `/papi/v1${path}`, origin);
    const text = sending.body === undefined ? undefined : JSON.stringify(sending.body);
    const headers = new Headers({ 'content-type': 'application/json', ...sending.headers });
    const timestamp = new Date(clock.now() + skewMs).toISOString().replaceAll('-', '').replace(/\..*/, '+0000');
    const preamble = `EG1-HMAC-SHA256 client_token=${credentials.client_token};access_token=${credentials.access_token};timestamp=${timestamp};nonce=${crypto.randomUUID()};`;
    const message = { method, url, headers, body: new TextEncoder().encode(text) };
    headers.set(
      'authorization',
      `${preamble}signature=${await signatureOf(message, { preamble, timestamp }, credentials.client_secret)}`,
    );
    return new Request(url, { method, headers, body: text });
  }

  async function send(line: string, sending?: Sending): Promise<Answer> {
    const response = await simulator.fetch(await sign(line, sending));
    const { status, headers } = response;
    const body = status === 204 ? {} : await response.json();
    return { status, headers, body, verdict: `${status} ${body.type?.replace(/.*\/(v0|-)\//, '') ?? ''}`.trim() };
  }

  const group = `contractId=${account.contractId}&groupId=${account.groupId}`;
  return { ...simulator, clock, id, site: `/properties/${id}`, group, sign, send };
}

/** The items of a list in an answer. */
export function itemsOf({ body }: Answer, key: string): Record<string, unknown>[] {
  return (body[key] as { items: Record<string, unknown>[] }).items;
}
