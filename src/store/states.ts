import { Queries } from './queries.ts';

/** A state as it was when it was last believed. */
export interface StateRecord {
  name: string;
  source: string;
  digest: string;
  serial?: number;
  lineage?: string;
}

export class States extends Queries {
  async all(): Promise<Map<string, StateRecord>> {
    const rows = await this.db.selectFrom('states').selectAll().execute();
    return new Map(
      rows.map((row) => [row.name, { ...row, serial: row.serial ?? undefined, lineage: row.lineage ?? undefined }]),
    );
  }

  async save({ name, source, digest, serial, lineage }: StateRecord): Promise<void> {
    const row = { source, digest, serial: serial ?? null, lineage: lineage ?? null };
    await this.db
      .insertInto('states')
      .values({ name, ...row })
      .onConflict((conflict) => conflict.column('name').doUpdateSet(row))
      .execute();
  }

  async forget(name: string): Promise<void> {
    await this.db.deleteFrom('states').where('name', '=', name).execute();
  }
}
