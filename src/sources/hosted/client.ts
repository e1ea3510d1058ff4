import type { z } from 'zod';
import { Failure } from '../../core/failure.ts';
import { stateTooLarge } from '../../core/limits.ts';
import { MINUTE, SECOND } from '../../core/time/clock.ts';
import { HttpClient, type Session } from '../../http/client.ts';
import { type Answer, type Bytes, isSuccess, type Outgoing, TooLarge } from '../../http/exchange.ts';
import { followRedirects } from '../../http/redirects.ts';
import { Refusal } from '../../http/refusal.ts';
import type { SourceContext } from '../source.ts';
import { readJson } from './read-json.ts';

/** Ten requests a second: a third of HCP's limit, which the user's own runs share. */
const RATE = { perMinute: 600, burst: 1 };
/** A large state may take minutes, as long as it keeps arriving. */
const TIMEOUTS = { timeoutMs: 5 * MINUTE, silenceMs: 20 * SECOND };

type ByStatus = Readonly<Partial<Record<number, string>>>;

const CAUSES: ByStatus = {
  401: 'did not accept the credentials',
  403: 'refused access',
  404: 'does not have it, or hides it from these credentials',
};

export interface Backend {
  /** What messages call it. */
  label: string;
  /** The checked URL that paths start from. Only its origin gets `headers`. */
  base(): string;
  /** Asked for at each request, so that a rotated token is picked up. */
  headers(): Record<string, string>;
  /** After a 401 for these headers. True if `headers` now gives others, which are worth one more try. */
  renew?(refused: Record<string, string>): Promise<boolean>;
  /** The next step for each status that it gives its own meaning. */
  advice: ByStatus;
}

export type Query = Readonly<Record<string, string | number | undefined>>;

interface Call {
  method: 'GET' | 'HEAD' | 'POST';
  body?: string;
  mayLeave?: boolean;
}

/** A hosted backend's side of the HTTP client. Every call only reads, so any of them may be sent again. */
export class Client {
  readonly label: string;
  readonly #backend: Backend;
  readonly #http: HttpClient;

  constructor(backend: Backend, context: SourceContext) {
    this.label = backend.label;
    this.#backend = backend;
    this.#http = new HttpClient({ label: backend.label, rates: { read: RATE } }, context);
  }

  url(path: string, query: Query = {}): URL {
    const url = new URL(this.#backend.base() + path);
    for (const [key, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(key, `${value}`);
    return url;
  }

  async get<T>(path: string, schema: z.ZodType<T>, query?: Query): Promise<T> {
    return this.#parse(await this.#follow(this.url(path, query), { method: 'GET' }), schema);
  }

  /** For questions that the backend takes only as a POST. */
  async ask<T>(path: string, schema: z.ZodType<T>, question: object): Promise<T> {
    return this.#parse(await this.#follow(this.url(path), { method: 'POST', body: JSON.stringify(question) }), schema);
  }

  head(url: URL): Promise<Answer<Bytes>> {
    return this.#follow(url, { method: 'HEAD', mayLeave: true });
  }

  download(url: URL): Promise<Answer<Bytes>> {
    return this.#follow(url, { method: 'GET', mayLeave: true }).catch((error: unknown) => {
      throw error instanceof TooLarge ? stateTooLarge() : error;
    });
  }

  async #follow(first: URL, { mayLeave = false, ...call }: Call): Promise<Answer<Bytes>> {
    const { label } = this;
    const session = this.#http.open('watch');
    const route = { label, home: new URL(this.#backend.base()), mayLeave };
    const { answer, hasLeft } = await followRedirects(first, route, (url, hasLeft) =>
      hasLeft
        ? this.#send(session, { ...call, url, party: `${label}'s storage` })
        : this.#sendSignedIn(session, { ...call, url, party: label }),
    );
    if (isSuccess(answer)) return answer;
    if (hasLeft) throw new Failure(`${label}'s storage refused the download (HTTP ${answer.status}). Try again.`);
    throw this.#refusal(answer.status);
  }

  async #sendSignedIn(session: Session, outgoing: Outgoing, mayRenew = true): Promise<Answer<Bytes>> {
    const headers = { ...this.#backend.headers(), ...(outgoing.body && { 'content-type': 'application/json' }) };
    const answer = await this.#send(session, { ...outgoing, headers });
    const isRenewed = answer.status === 401 && mayRenew && (await this.#backend.renew?.(headers));
    return isRenewed ? this.#sendSignedIn(session, outgoing, false) : answer;
  }

  #send(session: Session, outgoing: Outgoing): Promise<Answer<Bytes>> {
    const build = (): Outgoing => ({ ...outgoing, ...TIMEOUTS });
    return this.#http.send(session, { access: 'read', build, decode: (bytes) => bytes });
  }

  /** The body is never quoted: it may echo a secret. */
  #refusal(status: number): Refusal {
    const [cause, nextStep] =
      status >= 500
        ? ['failed', 'Try again later, and check its status page.']
        : [CAUSES[status] ?? 'turned the request down', "Check the source's settings."];
    return new Refusal(`${this.label} ${cause} (HTTP ${status}). ${this.#backend.advice[status] ?? nextStep}`, status);
  }

  #parse<T>({ body }: Answer<Bytes>, schema: z.ZodType<T>): T {
    const parsed = readJson(body, schema);
    if (parsed !== undefined) return parsed;
    throw new Failure(
      `${this.label} gave an answer that Driftline does not understand. Check that url names its API, with no sign-in page in front.`,
    );
  }
}
