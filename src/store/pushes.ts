import { z } from 'zod';
import { isObject } from '../core/value/json.ts';
import { parseBody, Queries } from './queries.ts';
import type { Tables } from './tables.ts';

/** A pushed or dropped state, already masked. */
export interface Push {
  name: string;
  pushedAt: number;
  body: string;
}

const Body = z.object({
  keyCheck: z.string(),
  content: z.custom((content) => isObject(content) && Array.isArray(content.resources)),
});

export function pushOf(row: Tables['pushes']): Push {
  parseBody(Body)(row);
  return { name: row.name, pushedAt: row.pushed_at, body: row.body };
}

export class Pushes extends Queries {
  async all(): Promise<Push[]> {
    return this.parsed('pushes', await this.db.selectFrom('pushes').selectAll().orderBy('name').execute(), pushOf);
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
