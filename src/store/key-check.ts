import { sql } from 'kysely';
import { createMask, keyCheckOf } from '../core/secrets/mask.ts';
import { readNote, saveNote } from './leader-status.ts';
import { Queries } from './queries.ts';

/** Which digest key the store is used with. The key itself is never in it. */
export class KeyCheck extends Queries {
  async adopt(key: Uint8Array): Promise<void> {
    await saveNote(this.db, 'keyCheck', keyCheckOf(createMask(key)));
  }

  /** Whether the store can go on with this key, or without one, with a key that is made now. */
  async accepts(key: Uint8Array | undefined): Promise<boolean> {
    const checks = await this.#checks();
    if (key) return checks.length === 0 || checks.includes(keyCheckOf(createMask(key)));
    return checks.length === 0 && !(await this.db.selectFrom('services').select('key').limit(1).executeTakeFirst());
  }

  /** A store that has adopted no key still has the check in some of what was masked with it. */
  async #checks(): Promise<string[]> {
    const { db } = this;
    const adopted = await readNote(db, 'keyCheck');
    if (adopted !== undefined) return [adopted];

    const starts = await Promise.all([
      db.selectFrom('pushes').select(START_OF_BODY).execute(),
      db.selectFrom('bookmarks').select(START_OF_BODY).execute(),
      db.selectFrom('archive').select('key as text').execute(),
    ]);
    return starts.flat().flatMap(({ text }) => /(?:^|"keyCheck":")([\da-f]{32})[ "]/.exec(text)?.[1] ?? []);
  }
}

const START_OF_BODY = sql<string>`substr(body, 1, 200)`.as('text');
