// What is done about a row that cannot be parsed.

import { Unavailable } from '../core/failure.ts';
import { keyOf, type Tables } from './tables.ts';

export const DAMAGE_REMEDY = 'Restore a backup, or stop Driftline and run `driftline discard-damaged`.';

/**
 * Passing over one of these could lift a hold, drop a label, hide drift or forget a repair, so nothing that reads it
 * goes on. Once it has ended it is history, like the rows of the other tables. With each is what discarding it means.
 */
const ESSENTIAL: Readonly<Partial<Record<keyof Tables, string>>> = {
  services: 'The next scan reads the service anew, and keeps nothing that only its last report had.',
  states: 'The next scan reads the state anew. Services that have left it lose its labels.',
  pushes: 'Push the state again.',
  episodes: 'The next scan opens it again, unless a refresh has copied it into state.',
  repairs: 'It may have been under way: look at its steps in the audit log, and at the CDN.',
  holds: 'What it held can be repaired: find it in the audit log, and place it again.',
  standby: 'Put the service on standby again.',
};

export class DamagedRow extends Unavailable {
  readonly table: keyof Tables;
  readonly columns: Record<string, unknown>;
  /** Such as `holds (id 4f2a…)`. */
  readonly row: string;
  /** Present if it is essential: what follows from discarding it. */
  readonly loss?: string;

  constructor(table: keyof Tables, row: object) {
    const columns: Record<string, unknown> = { ...row };
    const name = `${table} (${keyOf(table)
      .map((column) => `${column} ${columns[column]}`)
      .join(', ')})`;
    super(`The store has a damaged row: ${name}. ${DAMAGE_REMEDY}`);
    this.table = table;
    this.columns = columns;
    this.row = name;
    this.loss = typeof columns.ended_at === 'number' ? undefined : ESSENTIAL[table];
  }
}

/** SQLite cannot make sense of part of its file. */
export class DamagedFile extends Unavailable {}

/** Hears of each damaged row that a query passes over. */
export type OnDamaged = (damage: DamagedRow) => void;
