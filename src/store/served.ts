import { ServedPart } from '../core/served/served.ts';
import { parseBody, Queries } from './queries.ts';

/** What each service's latest scan read from its CDN. The next scan brings back a row that is dropped. */
export class Served extends Queries {
  async hash(service: string): Promise<string | undefined> {
    return (await this.db.selectFrom('served').select('hash').where('service', '=', service).executeTakeFirst())?.hash;
  }

  async get(service: string): Promise<ServedPart[] | undefined> {
    const rows = await this.db.selectFrom('served').selectAll().where('service', '=', service).execute();
    return this.parsed('served', rows, parseBody(ServedPart.array()))[0];
  }

  async save(service: string, hash: string, parts: readonly ServedPart[]): Promise<void> {
    const row = { hash, body: JSON.stringify(parts) };
    await this.db
      .insertInto('served')
      .values({ service, ...row })
      .onConflict((conflict) => conflict.column('service').doUpdateSet(row))
      .execute();
  }

  async drop(service: string): Promise<void> {
    await this.db.deleteFrom('served').where('service', '=', service).execute();
  }
}
