import { FastlyError } from './errors.ts';
import { type Actor, idFrom } from './store.ts';

export const CUSTOMER_ID = idFrom('customer');
const DEFAULT_USER = 'Account Owner';

/** Whoever acts under this name is one of Fastly's own staff. */
export const FASTLY_ADMIN = 'Fastly admin';
export const FASTLY_ADMIN_ID = idFrom(`user ${FASTLY_ADMIN}`);

export interface User {
  readonly id: string;
  readonly name: string;
  readonly login: string;
}

export interface TokenOptions {
  /** The owner's name. Tokens of one user share that user's write limit. */
  readonly user?: string;
  readonly scope?: 'global' | 'global:read';
  /** The only services within reach. Empty means all. */
  readonly services?: readonly string[];
  /** Epoch milliseconds. */
  readonly expiresAt?: number;
}

export interface Token extends Required<Actor> {
  readonly scope: string;
  readonly services: readonly string[];
  readonly createdAt: number;
  readonly expiresAt: number | null;
}

/** The account's users and their tokens. */
export class Identities {
  readonly #users = new Map<string, User>();
  readonly #tokens = new Map<string, Token>();

  /** A user exists from the first time their name is used. */
  userNamed(name = DEFAULT_USER): User {
    const login = `${name.toLowerCase().replaceAll(' ', '.')}@example.com`;
    const user = { id: idFrom(`user ${name}`), name, login };
    this.#users.set(user.id, user);
    return user;
  }

  userById(id: string): User | undefined {
    return this.#users.get(id);
  }

  /** Returns the secret to send as `Fastly-Key`. */
  issueToken({ user, scope = 'global', services = [], expiresAt }: TokenOptions, now: number): string {
    const tokenId = idFrom(`token ${this.#tokens.size}`);
    const secret = `fake-token-${idFrom(tokenId)}`;
    const userId = this.userNamed(user).id;
    this.#tokens.set(secret, { tokenId, userId, scope, services, createdAt: now, expiresAt: expiresAt ?? null });
    return secret;
  }

  authenticate(secret: string | null, now: number): Token {
    const token = this.#tokens.get(secret ?? '');
    if (!token || (token.expiresAt !== null && token.expiresAt <= now)) {
      throw new FastlyError(401, { msg: 'Provided credentials are missing or invalid' });
    }
    return token;
  }
}

export function canReach(token: Token, serviceId: string): boolean {
  return token.services.length === 0 || token.services.includes(serviceId);
}
