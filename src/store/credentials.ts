import { Credential } from '../core/access.ts';
import { parseBody, Queries } from './queries.ts';

export class Credentials extends Queries {
  async add(credential: Credential, hash: string): Promise<void> {
    const { id, expiresAt } = credential;
    await this.db
      .insertInto('credentials')
      .values({ id, hash, expires_at: expiresAt, body: JSON.stringify(credential) })
      .execute();
  }

  async withHash(hash: string, now: number): Promise<Credential | undefined> {
    const row = await this.db
      .selectFrom('credentials')
      .select('body')
      .where('hash', '=', hash)
      .where('expires_at', '>', now)
      .executeTakeFirst();
    return row && parseBody(Credential)(row);
  }

  /** Newest first. */
  async inForce(now: number): Promise<Credential[]> {
    const rows = await this.db.selectFrom('credentials').select('body').where('expires_at', '>', now).execute();
    return rows.map(parseBody(Credential)).sort((a, b) => b.issuedAt - a.issuedAt);
  }

  /** Answers with what it removed. */
  async remove(id: string): Promise<Credential | undefined> {
    const row = await this.db.selectFrom('credentials').select('body').where('id', '=', id).executeTakeFirst();
    await this.db.deleteFrom('credentials').where('id', '=', id).execute();
    return row && parseBody(Credential)(row);
  }
}
