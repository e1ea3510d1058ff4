import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Kysely, sql } from 'kysely';
import { newDatabase } from './database.ts';
import { temporaryFolder } from './files.ts';

const FORMAT_5 = readFileSync(new URL('../fixtures/store-5.sql', import.meta.url), 'utf8');

export const emptyDatabase = () => newDatabase(join(temporaryFolder(), 'store.db'));

export async function on(connect, work) {
  const db = new Kysely({ dialect: connect() });
  return work(db).finally(() => db.destroy());
}

/** A dump of what the first release stored: drift, an outage, and its repair. */
export async function storeOfFormat5() {
  const connect = await emptyDatabase();
  await on(connect, async (db) => {
    for (const statement of FORMAT_5.match(/^(CREATE|INSERT) .*/gm)) await sql.raw(statement).execute(db);
  });
  return connect;
}
