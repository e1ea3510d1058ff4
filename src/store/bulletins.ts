import { contentHash } from '../core/json.ts';
import { KEY_CHECK } from './key-check.ts';
import { Queries } from './queries.ts';

/** What replicas tell one another. None of it is history, and none of it is backed up. */
export class Bulletins extends Queries {
  async save(key: string, hash: string, body: string): Promise<void> {
    await this.db
      .insertInto('bulletins')
      .values({ key, hash, body })
      .onConflict((conflict) => conflict.column('key').doUpdateSet({ hash, body }))
      .execute();
  }

  /** By key: those whose hash is not the known one. */
  async changedFrom(known: ReadonlyMap<string, string>): Promise<Map<string, { hash: string; body: string }>> {
    const all = await this.db.selectFrom('bulletins').select(['key', 'hash']).where('key', '!=', KEY_CHECK).execute();
    const keys = all.filter(({ key, hash }) => known.get(key) !== hash).map(({ key }) => key);
    const rows =
      keys.length > 0 ? await this.db.selectFrom('bulletins').selectAll().where('key', 'in', keys).execute() : [];
    return new Map(this.parsed('bulletins', rows, (row) => [row.key, whole(row)] as const));
  }
}

function whole<Row extends { hash: string; body: string }>(row: Row): Row {
  if (contentHash(row.body) !== row.hash) throw new Error('The hash is not that of the body');
  return row;
}
