import { Notice } from '../core/episode/notification.ts';
import { parseBody, Queries } from './queries.ts';

export class Notices extends Queries {
  /** By topic. */
  async of(channel: string): Promise<Map<string, Notice>> {
    const rows = await this.db.selectFrom('notices').selectAll().where('channel', '=', channel).execute();
    return new Map(this.parsed('notices', rows, (row) => [row.topic, parseBody(Notice)(row)] as const));
  }

  async save(channel: string, topic: string, notice: Notice): Promise<void> {
    const body = JSON.stringify(notice);
    await this.db
      .insertInto('notices')
      .values({ channel, topic, body })
      .onConflict((conflict) => conflict.columns(['channel', 'topic']).doUpdateSet({ body }))
      .execute();
  }

  async remove(channel: string, topic: string): Promise<void> {
    await this.db.deleteFrom('notices').where('channel', '=', channel).where('topic', '=', topic).execute();
  }
}
