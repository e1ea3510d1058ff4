import { z } from 'zod';
import { parseBody, Queries } from './queries.ts';

export class Archive extends Queries {
  async get(service: string, key: string): Promise<unknown> {
    const rows = await this.db
      .selectFrom('archive')
      .selectAll()
      .where('service', '=', service)
      .where('key', '=', key)
      .execute();
    return this.parsed('archive', rows, parseBody(z.unknown()))[0];
  }

  async put(service: string, key: string, value: unknown, at: number): Promise<void> {
    const row = { kept_at: at, body: JSON.stringify(value) };
    await this.db
      .insertInto('archive')
      .values({ service, key, ...row })
      .onConflict((conflict) => conflict.columns(['service', 'key']).doUpdateSet(row))
      .execute();
  }

  async drop(service: string): Promise<void> {
    await this.db.deleteFrom('archive').where('service', '=', service).execute();
  }
}
