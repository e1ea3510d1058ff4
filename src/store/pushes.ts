import { Queries } from './queries.ts';

/** A pushed or dropped state, already masked. */
export interface Push {
  name: string;
  pushedAt: number;
  body: string;
}

export class Pushes extends Queries {
  all(): Promise<Push[]> {
    return this.db.selectFrom('pushes').select(['name', 'pushed_at as pushedAt', 'body']).orderBy('name').execute();
  }

  async save({ name, pushedAt, body }: Push): Promise<void> {
    await this.db
      .insertInto('pushes')
      .values({ name, pushed_at: pushedAt, body })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ pushed_at: pushedAt, body }))
      .execute();
  }

  async remove(name: string): Promise<void> {
    await this.db.deleteFrom('pushes').where('name', '=', name).execute();
  }
}
