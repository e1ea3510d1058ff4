import { Queries } from './queries.ts';

/** Which source each state came from, to tell a state that vanished from one that is no longer asked for. */
export class States extends Queries {
  async sources(): Promise<Map<string, string>> {
    const rows = await this.db.selectFrom('states').selectAll().execute();
    return new Map(rows.map(({ name, source }) => [name, source]));
  }

  async save(name: string, source: string): Promise<void> {
    await this.db
      .insertInto('states')
      .values({ name, source })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ source }))
      .execute();
  }
}
