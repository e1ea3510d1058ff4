import { z } from 'zod';
import { ServiceRef } from '../core/diff/report.ts';
import { Queries } from './queries.ts';
import type { Tables } from './tables.ts';

const Revision = z.object({ serial: z.number().optional(), lineage: z.string().optional() });
export type Revision = z.infer<typeof Revision>;

/** What a state has, or last had, of one service. It lasts until a person forgets the state. */
const Holding = z.object({
  /** With the name that this state gives it. */
  service: ServiceRef.extend({ name: z.string() }),
  /** Of its resources. Once the state has let go of the service, those that have moved on are taken off. */
  keys: z.array(z.string()),
  /** Of its main resource. */
  address: z.string(),
  /** False where it has only parts of the service, such as dictionary items. */
  hasMain: z.boolean(),
  isPlan: z.boolean(),
  /** When it came, counted for this service. States that came together share a number. */
  arrival: z.number(),
  /** The latest arrival that it was seen beside. */
  lastArrivalSeen: z.number(),
  /** False for a pushed state that has only ever been a copy beside the service's own. */
  hadSay: z.boolean(),
  /** The state's, when it last had the service. */
  revision: Revision,
  hasLeft: z.boolean(),
});
export type Holding = z.infer<typeof Holding>;

/** A state as it was when it was last believed. */
export interface StateRecord extends Revision {
  name: string;
  source: string;
  /** Empty for a state that is gone, and is remembered only for its holdings. */
  digest: string;
  /** Absent in a record from before format 6. */
  holdings?: Holding[];
}

export function stateRecordOf({ name, source, digest, serial, lineage, holdings }: Tables['states']): StateRecord {
  return {
    ...{ name, source, digest, serial: serial ?? undefined, lineage: lineage ?? undefined },
    holdings: typeof holdings === 'string' ? Holding.array().parse(JSON.parse(holdings)) : undefined,
  };
}

export class StateRows extends Queries {
  async all(): Promise<Map<string, StateRecord>> {
    const records = this.parsed('states', await this.db.selectFrom('states').selectAll().execute(), stateRecordOf);
    return new Map(records.map((record) => [record.name, record]));
  }

  async save({ name, source, digest, serial, lineage, holdings }: StateRecord): Promise<void> {
    const row = {
      ...{ source, digest, serial: serial ?? null, lineage: lineage ?? null },
      holdings: holdings ? JSON.stringify(holdings) : null,
    };
    await this.db
      .insertInto('states')
      .values({ name, ...row })
      .onConflict((conflict) => conflict.column('name').doUpdateSet(row))
      .execute();
  }

  async forget(name: string): Promise<void> {
    await this.db.deleteFrom('states').where('name', '=', name).execute();
    await this.db.deleteFrom('bookmarks').where('key', '=', `ignores ${name}`).execute();
  }
}
