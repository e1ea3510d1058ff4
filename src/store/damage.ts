// What is done about a row that cannot be parsed.

import { Unavailable } from '../core/failure.ts';
import { own } from '../core/json.ts';
import { TABLES, type Table } from './tables.ts';

export const DAMAGE_REMEDY = 'Restore a backup, or stop Driftline and run `driftline discard-damaged`.';

/**
 * Passing over one of these could lift a hold, drop a label, hide drift or forget a repair, so nothing that reads it
 * goes on. Once it has ended it is history, like the rows of the other tables.
 */
export const ESSENTIAL: readonly Table[] = ['services', 'pushes', 'episodes', 'repairs', 'holds', 'standby'];

export class DamagedRow extends Unavailable {
  /** Such as `holds (id 4f2a…)`. */
  readonly row: string;
  readonly isEssential: boolean;

  constructor(table: Table, columns: object) {
    const row: Record<string, unknown> = { ...columns };
    const name = `${table} (${TABLES[table].key.map((column) => `${column} ${own(row, column)}`).join(', ')})`;
    super(`The store has a damaged row: ${name}. ${DAMAGE_REMEDY}`);
    this.row = name;
    this.isEssential = ESSENTIAL.includes(table) && typeof row.ended_at !== 'number';
  }
}

/** Hears of each damaged row that a query passes over. */
export type OnDamaged = (damage: DamagedRow) => void;
