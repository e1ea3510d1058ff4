import { type Message, parseAuthorization, parseTimestamp, signatureOf } from './edgegrid.ts';
import { AkamaiError, forbidden } from './errors.ts';

const MAX_SKEW_MS = 30_000;

export interface Credentials {
  readonly host: string;
  readonly client_token: string;
  readonly client_secret: string;
  readonly access_token: string;
}

export interface ClientOptions {
  /** The login that the client's edits are attributed to. */
  readonly user?: string;
  readonly readOnly?: boolean;
  /** The prefixes of the APIs that it may not use. */
  readonly notGranted?: readonly string[];
  /** Makes it a client of another account, which reaches this one only by sending this key. */
  readonly accountSwitchKey?: string;
}

export interface Client extends ClientOptions {
  readonly user: string;
  readonly credentials: Credentials;
}

/** The API clients that can reach the account. */
export class Clients {
  readonly #host: string;
  readonly #byToken = new Map<string, Client>();

  constructor(host: string) {
    this.#host = host;
  }

  add({ user = 'api-client', ...options }: ClientOptions = {}): Credentials {
    const serial = this.#byToken.size + 1;
    const credentials = {
      host: this.#host,
      client_token: `akab-simulated-client-${serial}`,
      client_secret: btoa(`simulated client secret no. ${serial}`),
      access_token: `akab-simulated-access-${serial}`,
    };
    this.#byToken.set(credentials.client_token, { ...options, user, credentials });
    return credentials;
  }

  async authenticate(message: Message, now: number): Promise<Client> {
    const authorization = parseAuthorization(message.headers.get('authorization'));
    if (!authorization) throw unauthorized('The Authorization header is missing or malformed');
    const client = this.#byToken.get(authorization.clientToken);
    if (client?.credentials.access_token !== authorization.accessToken)
      throw unauthorized('Unknown client or access token');
    const isTimely = Math.abs(parseTimestamp(authorization.timestamp) - now) <= MAX_SKEW_MS;
    if (!isTimely) throw new AkamaiError(400, '/-/pep-authn/request-error', 'Invalid timestamp');
    const expected = await signatureOf(message, authorization, client.credentials.client_secret);
    if (authorization.signature !== expected) throw unauthorized('The signature does not match');
    if ((message.url.searchParams.get('accountSwitchKey') ?? undefined) !== client.accountSwitchKey) {
      throw forbidden('This client cannot reach the account with that account switch key, or without one.');
    }
    return client;
  }
}

function unauthorized(detail: string): AkamaiError {
  return new AkamaiError(401, '/-/pep-authn/deny', detail, { title: 'Not authorized' });
}
