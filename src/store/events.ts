import type { Range } from '../core/clock.ts';
import { ServiceEvent } from '../core/event.ts';
import { parseBody, Queries } from './queries.ts';

export class Events extends Queries {
  async save(service: string, events: readonly ServiceEvent[]): Promise<void> {
    for (const event of events) {
      const row = { at: event.at, body: JSON.stringify(event) };
      await this.db
        .insertInto('events')
        .values({ service, id: event.id, ...row })
        .onConflict((conflict) => conflict.columns(['service', 'id']).doUpdateSet(row))
        .execute();
    }
  }

  /** Oldest first. */
  async between(service: string, { from, to }: Range): Promise<ServiceEvent[]> {
    const rows = await this.db
      .selectFrom('events')
      .select('body')
      .where('service', '=', service)
      .where('at', '>=', from)
      .where('at', '<=', to)
      .orderBy('at')
      .execute();
    return rows.map(parseBody(ServiceEvent));
  }
}
