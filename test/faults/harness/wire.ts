// Stands between the product and a simulator, and keeps the record that a run is judged by.
import { type Activation, type Cdn, pathsThatDiffer, type Served } from './scenario.ts';

export interface Write {
  repair: string;
  /** The step that the journal showed as started when the request arrived. */
  step?: string;
  path: string;
  /** Method, path and body. */
  call: string;
  isAttended: boolean;
  /** The simulator took it, whatever the product was told. */
  isApplied: boolean;
  activations: Activation[];
}

export interface Arrival {
  request: Request;
  isWrite: boolean;
  step?: string;
  /** Hands the request to the simulator. */
  deliver(): Promise<Response>;
}

export class Wire {
  readonly writes: Write[] = [];
  /** What others changed of what is served. */
  readonly rivalChanges: Served = {};
  /** False from a restart until a person confirms. */
  isAttended = true;
  /** Reads the repair that is under way from the product. */
  repairNow: () => Promise<object | undefined> = async () => undefined;
  /** While it is set, it decides what becomes of each request. */
  intercept?: (arrival: Arrival) => Promise<Response>;
  readonly #answers = new Map<string, () => Response>();
  readonly #cdn: Cdn;
  readonly #world;

  constructor(cdn: Cdn, world) {
    this.#cdn = cdn;
    this.#world = world;
  }

  readonly fetch = async (request: Request): Promise<Response> => {
    const isWrite = request.method !== 'GET';
    const { intercept } = this;
    const repair = isWrite || intercept ? await this.repairNow() : undefined;
    const step = repair?.journal.find(({ status }) => status === 'started')?.step;
    const deliver = isWrite ? await this.#noteWrite(request, repair?.id, step) : () => this.#read(request);
    return intercept ? intercept({ request, isWrite, step, deliver }) : deliver();
  };

  /** The latest answer to each read so far, by URL. */
  answers(): Map<string, () => Response> {
    return new Map(this.#answers);
  }

  asRival(act: () => void): void {
    const before = this.#cdn.served(this.#world);
    act();
    const after = this.#cdn.served(this.#world);
    for (const path of pathsThatDiffer(before, after)) this.rivalChanges[path] = after[path];
  }

  async #read(request: Request): Promise<Response> {
    const response = await this.#cdn.simulator(this.#world).fetch(request);
    const { status, headers } = response;
    const body = (await response.text()) || null;
    const answer = () => new Response(body, { status, headers });
    this.#answers.set(request.url, answer);
    return answer();
  }

  async #noteWrite(request: Request, repair: string, step?: string): Promise<Arrival['deliver']> {
    const { pathname: path, searchParams } = new URL(request.url);
    const isDryRun = searchParams.get('dryRun') === 'true';
    const call = `${request.method} ${path}${isDryRun ? '?dryRun' : ''} ${await request.clone().text()}`;
    const write = { repair, step, path, call, isAttended: this.isAttended, isApplied: false, activations: [] };
    this.writes.push(write);
    return async () => {
      const earlier = this.#cdn.activations(this.#world).length;
      const response = await this.#cdn.simulator(this.#world).fetch(request);
      Object.assign(write, { isApplied: response.ok, activations: this.#cdn.activations(this.#world).slice(earlier) });
      return response;
    };
  }
}
