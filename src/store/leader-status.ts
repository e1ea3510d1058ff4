import { contentHash } from '../core/value/json.ts';
import { Queries } from './queries.ts';
import type { Database, Tables } from './tables.ts';

/** The rows in which a store notes something about itself. They have a hash and no body, and no replica reads them. */
const STORE_NOTES = { keyCheck: 'digest key', scrubbed: 'scrubbed' } as const;
type Note = keyof typeof STORE_NOTES;

/** What replicas tell one another. None of it is history, and none of it is backed up. */
export class LeaderStatusRows extends Queries {
  async save(key: string, hash: string, body: string): Promise<void> {
    await putRow(this.db, { key, hash, body });
  }

  /** By key: those whose hash is not the known one. */
  async changedFrom(known: ReadonlyMap<string, string>): Promise<Map<string, { hash: string; body: string }>> {
    const all = await this.db
      .selectFrom('bulletins')
      .select(['key', 'hash'])
      .where('key', 'not in', Object.values(STORE_NOTES))
      .execute();
    const keys = all.filter(({ key, hash }) => known.get(key) !== hash).map(({ key }) => key);
    const rows =
      keys.length > 0 ? await this.db.selectFrom('bulletins').selectAll().where('key', 'in', keys).execute() : [];
    return new Map(this.parsed('bulletins', rows, (row) => [row.key, whole(row)] as const));
  }
}

export function saveNote(db: Database, note: Note, hash: string): Promise<void> {
  return putRow(db, { key: STORE_NOTES[note], hash, body: '' });
}

export async function readNote(db: Database, note: Note): Promise<string | undefined> {
  return (await db.selectFrom('bulletins').select('hash').where('key', '=', STORE_NOTES[note]).executeTakeFirst())
    ?.hash;
}

async function putRow(db: Database, { key, ...rest }: Tables['bulletins']): Promise<void> {
  await db
    .insertInto('bulletins')
    .values({ key, ...rest })
    .onConflict((conflict) => conflict.column('key').doUpdateSet(rest))
    .execute();
}

function whole<Row extends { hash: string; body: string }>(row: Row): Row {
  if (contentHash(row.body) !== row.hash) throw new Error('The hash is not that of the body');
  return row;
}
