import { Standby } from '../core/episode/hold.ts';
import { parseBody, Queries } from './queries.ts';

/** The services that were made standby on the page. */
export class StandbyServices extends Queries {
  async all(): Promise<Map<string, Standby>> {
    const rows = await this.db.selectFrom('standby').selectAll().execute();
    return new Map(this.parsed('standby', rows, (row) => [row.service, parseBody(Standby)(row)] as const));
  }

  async set(service: string, standby: Standby | undefined): Promise<void> {
    await this.db.deleteFrom('standby').where('service', '=', service).execute();
    if (standby)
      await this.db
        .insertInto('standby')
        .values({ service, body: JSON.stringify(standby) })
        .execute();
  }
}
