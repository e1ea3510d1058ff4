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
    const rows = await this.db
      .selectFrom('credentials')
      .selectAll()
      .where('hash', '=', hash)
      .where('expires_at', '>', now)
      .execute();
    return this.parsed('credentials', rows, parseBody(Credential))[0];
  }

  /** Newest first. */
  async inForce(now: number): Promise<Credential[]> {
    const rows = await this.db.selectFrom('credentials').selectAll().where('expires_at', '>', now).execute();
    return this.parsed('credentials', rows, parseBody(Credential)).sort((a, b) => b.issuedAt - a.issuedAt);
  }

  async update(credential: Credential): Promise<void> {
    await this.db
      .updateTable('credentials')
      .set({ body: JSON.stringify(credential) })
      .where('id', '=', credential.id)
      .execute();
  }

  /** Expired ones too, since the clock may be wrong. Answers with them. */
  async suspendAll(at: number): Promise<Credential[]> {
    const all = await this.inForce(0);
    for (const credential of all) await this.update({ suspendedAt: at, ...credential });
    return all;
  }

  /** Answers with what it removed. */
  async remove(id: string): Promise<Credential | undefined> {
    const rows = await this.db.selectFrom('credentials').selectAll().where('id', '=', id).execute();
    await this.db.deleteFrom('credentials').where('id', '=', id).execute();
    return this.parsed('credentials', rows, parseBody(Credential))[0];
  }
}
