// The three simulators on loopback. This runs in a process of its own, and `remote.ts` calls its methods.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createServices } from '../../mocks/large/accounts.ts';
import { createCdns, environmentFor } from '../../mocks/large/cdns.ts';
import { type FastlyRecording, loadFrontDoor, replayFastly } from '../../mocks/large/recorded.ts';
import { listen, type Tls } from '../../mocks/listen.ts';
import { type StateResource, stateDocument } from '../../mocks/shared/state-document.ts';
import { SKEW_HEADER } from './skipping.ts';

const RESOURCES_PER_STATE = 1000;

export interface Conditions {
  latencyMs: number;
  /** How far the simulators' clock is from the real one. */
  skewMs: number;
}

export interface Call {
  at: number;
  path: string;
  status: number;
}

export class Simulators {
  readonly #conditions: Conditions = { latencyMs: 50, skewMs: 0 };
  readonly #clock = { now: (): number => Date.now() + this.#conditions.skewMs, sleep };
  readonly #cdns = createCdns(this.#clock);
  #recording?: FastlyRecording;
  #calls: Call[] = [];

  /** Answers with the environment that points Driftline at them. With `tls`, Azure speaks HTTPS, as Terraform needs. */
  async open(tls?: Tls): Promise<Record<string, string>> {
    const urlOf = async (answer: (request: Request) => Promise<Response>, secure?: Tls): Promise<string> =>
      (await listen((request) => this.#answer(request, answer), secure)).url;
    const { fastly, akamai, azure } = this.#cdns;
    return environmentFor(this.#cdns, {
      fastly: await urlOf(async (request) =>
        this.#recording ? replayFastly(this.#recording, request) : fastly.fetch(request),
      ),
      akamai: await urlOf(akamai.fetch),
      azure: await urlOf(azure.fetch, tls),
    });
  }

  configure(conditions: Partial<Conditions>): void {
    Object.assign(this.#conditions, conditions);
  }

  /** Those that were answered since it was last asked. */
  takeCalls(): Call[] {
    return this.#calls.splice(0);
  }

  createServices(count: number, folder: string): void {
    writeStates(createServices(this.#cdns.fastly.account, count), folder);
  }

  setTtl(services: string[], default_ttl: number): void {
    for (const id of services) this.#cdns.fastly.account.change(id, { settings: { default_ttl } });
  }

  deactivate(services: string[]): void {
    for (const id of services) this.#cdns.fastly.account.deactivate(id);
  }

  replayFastly(file: string): void {
    this.#recording = JSON.parse(readFileSync(file, 'utf8'));
  }

  loadFrontDoor(file: string): void {
    loadFrontDoor(this.#cdns.azure.account, JSON.parse(readFileSync(file, 'utf8')));
  }

  async #answer(request: Request, answer: (request: Request) => Promise<Response>): Promise<Response> {
    const conditions = this.#conditions;
    const skew = request.headers.get(SKEW_HEADER);
    if (skew) conditions.skewMs = Math.max(conditions.skewMs, Number(skew));
    const { pathname, search } = new URL(request.url);
    const call = { at: this.#clock.now(), path: pathname + search, status: 0 };
    const latency = conditions.latencyMs > 0 && sleep(conditions.latencyMs);
    try {
      const response = await answer(request);
      call.status = response.status;
      return response;
    } finally {
      await latency;
      this.#calls.push(call);
    }
  }
}

function writeStates(resources: readonly StateResource[], folder: string): void {
  for (let at = 0; at < resources.length; at += RESOURCES_PER_STATE)
    writeFileSync(join(folder, `edge-${at}.tfstate`), stateDocument(resources.slice(at, at + RESOURCES_PER_STATE)));
}
