import { scrubEvent } from '../core/episode/changes.ts';
import { ServiceEvent } from '../core/episode/event.ts';
import type { Mask } from '../core/secrets/mask.ts';
import type { SecretPaths } from '../core/secrets/scrub.ts';
import type { Range } from '../core/time/clock.ts';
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
      .selectAll()
      .where('service', '=', service)
      .where('at', '>=', from)
      .where('at', '<=', to)
      .orderBy('at')
      .execute();
    return this.parsed('events', rows, parseBody(ServiceEvent));
  }

  since(service: string, from = 0): Promise<ServiceEvent[]> {
    return this.between(service, { from, to: Number.MAX_SAFE_INTEGER });
  }

  async remove(service: string, events: readonly ServiceEvent[]): Promise<void> {
    for (const { id } of events)
      await this.db.deleteFrom('events').where('service', '=', service).where('id', '=', id).execute();
  }

  async scrub(service: string, secrets: SecretPaths, mask: Mask): Promise<void> {
    const events = await this.since(service);
    await this.save(
      service,
      events.filter(({ changes, note }) => changes || note).map((event) => scrubEvent(event, secrets, mask)),
    );
  }
}
