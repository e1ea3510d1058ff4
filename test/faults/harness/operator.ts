// A person at the dashboard. What they are told is kept, beside what the simulator served at that moment.
import { isHalted, isUndoable, type Repair } from '../../../src/core/repair/repair.ts';
import type { Ending } from './faults.ts';
import type { Served } from './scenario.ts';
import type { Wire } from './wire.ts';

/** The product, in this process or over HTTP. */
export interface RepairApi {
  prepare(): Promise<Repair>;
  prepareUndo(id: string): Promise<Repair>;
  /** Answers once the repair has stopped. */
  confirm(repair: Repair, confirmation: object): Promise<Repair>;
  check(id: string): Promise<Repair>;
  cancel(id: string): Promise<Repair>;
  /** Oldest first. */
  audit(): Promise<{ repair?: string; action: string; summary: string }[]>;
}

export interface Snapshot {
  repair: Repair;
  served: Served;
  /** How many writes had been sent by then. */
  writes: number;
  isRollback: boolean;
}

const PATIENCE = 30;

function stepsDoneIn({ journal }: Repair): number {
  return journal.filter(({ status }) => status === 'done').length;
}

export function confirmationOf(repair: Repair) {
  return { fingerprint: repair.fingerprint, stepsDone: stepsDoneIn(repair), typedName: repair.service.name };
}

export class Operator {
  readonly snapshots: Snapshot[] = [];
  /** The id of the repair, for each confirmation. */
  readonly confirmations: string[] = [];
  current?: string;
  #rollback?: string;
  readonly #api: RepairApi;
  readonly #wire: Wire;
  readonly #served: () => Served;

  constructor(api: RepairApi, wire: Wire, served: () => Served) {
    this.#api = api;
    this.#wire = wire;
    this.#served = served;
  }

  /** Confirms it and each of its pauses. */
  async run(prepared: Repair): Promise<Repair> {
    let repair = prepared;
    do repair = await this.confirm(repair);
    while (repair.status === 'paused');
    return repair;
  }

  async confirm(repair: Repair): Promise<Repair> {
    this.current = repair.id;
    this.confirmations.push(repair.id);
    this.#wire.isAttended = true;
    return this.#see(await this.#api.confirm(repair, confirmationOf(repair)));
  }

  async end(stopped: Repair, ending: Ending): Promise<void> {
    if (ending === 'finish') return this.#finish(stopped);
    const repair = this.#see(await this.#api.check(stopped.id));
    if (ending === 'abandon' || !isUndoable(repair)) return void this.#see(await this.#api.cancel(repair.id));

    const undo = await this.#api.prepareUndo(repair.id);
    this.#rollback = undo.id;
    // Its write never arrived, or cannot be undone.
    if (undo.blocker) this.#see(await this.#api.cancel(repair.id));
    else await this.run(undo);
  }

  /** Follows the advice that it is given, and abandons a repair that continuing gets no further. */
  async #finish(stopped: Repair): Promise<void> {
    let repair = stopped;
    for (let tries = 0; isHalted(repair) && tries < PATIENCE; tries++) {
      const checked = this.#see(await this.#api.check(repair.id));
      const isDeadEnd = checked.journal.some(({ note }) => note?.includes('Abandon this repair and prepare it again'));
      if (isDeadEnd) this.#see(await this.#api.cancel(repair.id));
      const sent = this.#wire.writes.length;
      repair = await this.run(isDeadEnd ? await this.#api.prepare() : checked);
      const isStuck = this.#wire.writes.length === sent && stepsDoneIn(repair) === stepsDoneIn(checked);
      if (isStuck) repair = this.#see(await this.#api.cancel(repair.id));
    }
  }

  #see(repair: Repair): Repair {
    const isRollback = repair.id === this.#rollback;
    this.snapshots.push({ repair, served: this.#served(), writes: this.#wire.writes.length, isRollback });
    return repair;
  }
}
