import { createMask, keyCheckOf } from '../core/mask.ts';
import { Queries } from './queries.ts';

const DIGEST_KEY = 'digest key';

/** What replicas tell one another. None of it is history, and none of it is backed up. */
export class Bulletins extends Queries {
  async save(key: string, hash: string, body: string): Promise<void> {
    await this.db
      .insertInto('bulletins')
      .values({ key, hash, body })
      .onConflict((conflict) => conflict.column('key').doUpdateSet({ hash, body }))
      .execute();
  }

  /** The first digest key that is used with a database is its key for good. */
  async adoptKey(digestKey: Uint8Array): Promise<void> {
    await this.db
      .insertInto('bulletins')
      .values({ key: DIGEST_KEY, hash: keyCheckOf(createMask(digestKey)), body: '' })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async hasOtherKeyThan(digestKey: Uint8Array): Promise<boolean> {
    const row = await this.db.selectFrom('bulletins').select('hash').where('key', '=', DIGEST_KEY).executeTakeFirst();
    return row !== undefined && row.hash !== keyCheckOf(createMask(digestKey));
  }

  /** By key: those whose hash is not the known one. */
  async changedFrom(known: ReadonlyMap<string, string>): Promise<Map<string, { hash: string; body: string }>> {
    const all = await this.db.selectFrom('bulletins').select(['key', 'hash']).execute();
    const keys = all.filter(({ key, hash }) => known.get(key) !== hash).map(({ key }) => key);
    const rows =
      keys.length > 0 ? await this.db.selectFrom('bulletins').selectAll().where('key', 'in', keys).execute() : [];
    return new Map(rows.map((row) => [row.key, row]));
  }
}
