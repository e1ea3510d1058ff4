import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { CredentialsView, IssuedToken, TokenRequest } from '../../api/access.ts';
import { type Credential, describeGrant, type Identity, whyCannotIssue } from '../../core/access.ts';
import type { AuditEntry } from '../../core/audit.ts';
import { count } from '../../core/text/words.ts';
import { type Clock, DAY, HOUR, latest } from '../../core/time/clock.ts';
import type { Store } from '../../store/store.ts';
import type { Announce, Announcement } from '../notify/announce.ts';
import { Refusal } from '../refusal.ts';
import type { Updates } from '../runtime/updates.ts';

/** Makes a leaked token easy to search for. */
export const TOKEN_PREFIX = 'dl_';

const EMERGENCY_LASTS_MS = HOUR;
/** What the audit log files these entries under, in place of a service. */
export const ACCESS = 'access:';

const NO_SUCH = 'There is no such session or token. It may have ended already.';

interface AccessDeps {
  store: Store;
  clock: Clock;
  updates: Updates;
  announce: Announce;
}

type Terms = Omit<Credential, 'id' | 'issuedAt' | 'expiresAt'>;

/** Issues, finds and revokes sessions and API tokens. It does not check who anyone is. */
export class Access {
  readonly #deps: AccessDeps;

  constructor(deps: AccessDeps) {
    this.#deps = deps;
  }

  /** Only one that may be used. */
  async find(secret: string): Promise<Credential | undefined> {
    const now = latest(this.#deps.clock);
    const credential = await this.#deps.store.credentials.withHash(hashOfSecret(secret), now);
    if (!credential || credential.suspendedAt !== undefined) return undefined;
    // A clock that has gone back must not lengthen its life.
    return credential.issuedAt <= now + HOUR ? credential : undefined;
  }

  async view(): Promise<CredentialsView> {
    return { credentials: await this.#deps.store.credentials.inForce(this.#deps.clock.now()) };
  }

  openSession(user: Pick<Terms, 'name' | 'person' | 'groups'>, forMs: number, from: string): Promise<IssuedToken> {
    const entry = { actor: user.name, action: 'access.signed-in', summary: `Signed in from ${from}.` };
    return this.#issue({ ...user, kind: 'session' }, forMs, entry);
  }

  /** Nothing vouches for the name, so it is marked wherever it shows. */
  openEmergencySession(claimed: string, reason: string, from: string): Promise<IssuedToken> {
    const name = `${claimed} (emergency)`;
    const summary = `Signed in as an admin for an hour with the emergency token, from ${from}.`;
    const entry = { actor: name, action: 'access.emergency', summary, reason };
    const announcement = {
      type: 'emergency-sign-in' as const,
      title: `Emergency sign-in by ${claimed}`,
      lines: [summary, reason],
      page: '/access',
    };
    return this.#issue({ kind: 'emergency', name, grant: { role: 'admin' } }, EMERGENCY_LASTS_MS, entry, announcement);
  }

  async issueToken({ name, role, labels, days }: TokenRequest, issuer: Identity): Promise<IssuedToken> {
    const objection = whyCannotIssue(issuer);
    if (objection) throw new Refusal('forbidden', objection);
    if (!issuer.credential && role !== 'viewer')
      throw new Refusal('forbidden', 'The access token can only issue tokens for viewers. Others need sign_in.');
    if (role === 'admin' && labels) throw new Refusal('invalid', 'An admin token cannot be limited by label.');
    const terms = {
      kind: 'token' as const,
      name: `${name} (token)`,
      grant: { role, labels },
      issuedBy: issuer.name,
    };
    const summary = `${name}: ${describeGrant(terms.grant)}, for ${count(days, 'day')}.`;
    return this.#issue(terms, days * DAY, { actor: issuer.name, action: 'access.token-issued', summary });
  }

  async revoke(id: string, { name: actor, credential: own }: Identity): Promise<void> {
    const { store, clock, updates } = this.#deps;
    await store.transaction(async ({ credentials, audit }) => {
      const revoked = await credentials.remove(id);
      if (!revoked) throw new Refusal('not-found', NO_SUCH);
      const entry =
        own?.id === id
          ? { action: 'access.signed-out', summary: 'Signed out.' }
          : { action: 'access.revoked', summary: nameOf(revoked) };
      await audit.append({ ...entry, actor, at: clock.now(), service: ACCESS });
    });
    // Every open stream then checks its own credential again.
    updates.announce({ type: 'scan' });
  }

  async resume(id: string, { name: actor, credential: own }: Identity): Promise<void> {
    // One leaked token must not bring back others.
    if (own?.kind === 'token') throw new Refusal('forbidden', 'A token cannot resume anything. Sign in as yourself.');
    const { store, clock } = this.#deps;
    await store.transaction(async ({ credentials, audit }) => {
      const at = clock.now();
      const found = (await credentials.inForce(at)).find((credential) => credential.id === id);
      if (!found) throw new Refusal('not-found', NO_SUCH);
      if (found.suspendedAt === undefined) return;
      await credentials.update({ ...found, suspendedAt: undefined });
      await audit.append({ at, actor, action: 'access.resumed', service: ACCESS, summary: nameOf(found) });
    });
  }

  noteRefusal(actor: string, summary: string): Promise<void> {
    const { store, clock } = this.#deps;
    return store.audit.append({ at: clock.now(), actor, action: 'access.refused', service: ACCESS, summary });
  }

  async #issue(
    terms: Terms,
    forMs: number,
    entry: Omit<AuditEntry, 'at' | 'service'>,
    announcement?: Announcement,
  ): Promise<IssuedToken> {
    const { store, clock, announce } = this.#deps;
    await clock.settled?.();
    const at = clock.now();
    const secret =
      (terms.kind === 'token' ? TOKEN_PREFIX : '') + bytesToHex(crypto.getRandomValues(new Uint8Array(32)));
    const credential = { ...terms, id: crypto.randomUUID(), issuedAt: at, expiresAt: at + forMs };
    await store.transaction(async (store) => {
      await store.credentials.add(credential, hashOfSecret(secret));
      await store.audit.append({ ...entry, at, service: ACCESS });
      if (announcement) await announce(store, announcement);
    });
    return { ...credential, secret };
  }
}

function nameOf({ kind, name }: Credential): string {
  return kind === 'token' ? name : `A session of ${name}`;
}

/** A secret of 256 random bits needs no slow hash. Comparing hashes also takes the same time whatever was offered. */
export function hashOfSecret(secret: string): string {
  return bytesToHex(sha256(utf8ToBytes(secret)));
}
