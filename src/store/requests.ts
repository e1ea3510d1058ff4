import { FollowedRequest } from '../core/code/request.ts';
import { parseBody, Queries } from './queries.ts';

export class RequestRows extends Queries {
  async save(request: FollowedRequest): Promise<void> {
    const row = { ended_at: request.endedAt ?? null, body: JSON.stringify(request) };
    await this.db
      .insertInto('requests')
      .values({ id: request.id, service: request.service, ...row })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
      .execute();
  }

  async remove(id: string): Promise<void> {
    await this.db.deleteFrom('requests').where('id', '=', id).execute();
  }

  /** Those that have not ended, and those that ended since `from`. Newest first. */
  async since(from: number, service?: string): Promise<FollowedRequest[]> {
    const recent = this.db
      .selectFrom('requests')
      .selectAll()
      .where(({ or, eb }) => or([eb('ended_at', 'is', null), eb('ended_at', '>=', from)]));
    const rows = await (service === undefined ? recent : recent.where('service', '=', service)).execute();
    return this.parsed('requests', rows, parseBody(FollowedRequest)).sort((a, b) => b.openedAt - a.openedAt);
  }

  followed(service?: string): Promise<FollowedRequest[]> {
    return this.since(Number.MAX_SAFE_INTEGER, service);
  }
}
