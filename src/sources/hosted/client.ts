import type { z } from 'zod';
import { isLoopback } from '../../core/base-url.ts';
import { Failure } from '../../core/failure.ts';
import { SECOND } from '../../core/time/clock.ts';
import type { SourceContext } from '../source.ts';
import { type Answer, exchange } from './exchange.ts';
import { Pace } from './pace.ts';
import { readJson } from './read-json.ts';
import { type Advice, Refusal } from './refusal.ts';

const PATIENCE_MS = 20 * SECOND;
const MAX_ATTEMPTS = 4;
const MAX_REDIRECTS = 5;
const PASSING = [429, 502, 503, 504];
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Backend {
  /** What messages call it. */
  label: string;
  /** The checked URL that paths start from. Only its origin gets `headers`. */
  base(): string;
  /** Asked for at each request, so that a rotated token is picked up. */
  headers(): Record<string, string>;
  /** After a 401 for these headers. True if `headers` now gives others, which are worth one more try. */
  renew?(refused: Record<string, string>): Promise<boolean>;
  advice: Advice;
}

export type Query = Readonly<Record<string, string | number | undefined>>;

interface Call {
  method: 'GET' | 'HEAD' | 'POST';
  body?: string;
  /** A state may be kept in storage on another host. An API's answers never are. */
  mayLeave?: boolean;
}

/** The one way to a hosted backend. Every call only reads, so any of them may be sent again. */
export class Client {
  readonly #backend: Backend;
  readonly #context: SourceContext;
  readonly #pace: Pace;

  constructor(backend: Backend, context: SourceContext) {
    this.#backend = backend;
    this.#context = context;
    this.#pace = new Pace(backend.label, context.clock);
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

  head(url: URL): Promise<Answer> {
    return this.#follow(url, { method: 'HEAD', mayLeave: true });
  }

  download(url: URL): Promise<Answer> {
    return this.#follow(url, { method: 'GET', mayLeave: true });
  }

  async #follow(first: URL, call: Call): Promise<Answer> {
    const { label, advice } = this.#backend;
    const home = new URL(this.#backend.base());
    let url: URL | undefined = first;
    let hasLeft = false;
    for (let hop = 0; url && hop <= MAX_REDIRECTS; hop++) {
      // Once another host has chosen the URL, it gets no credentials even if it leads back.
      hasLeft ||= url.origin !== home.origin;
      if (url.username || url.password || (hasLeft && !(call.mayLeave && isPrivateChannel(url, home)))) {
        throw new Failure(
          `${label} pointed to another address that is not safe to follow. Check that the source names its https:// address, with no sign-in page in front.`,
        );
      }
      const answer = await this.#send(url, call, hasLeft);
      if (answer.status < 300) return answer;
      if (REDIRECTS.includes(answer.status)) url = locationOf(answer, url);
      else if (hasLeft)
        throw new Failure(`${label}'s storage refused the download (HTTP ${answer.status}). Try again.`);
      else throw new Refusal(label, answer.status, advice);
    }
    throw new Failure(`${label} answered with redirects that lead nowhere. Check the source's address.`);
  }

  async #send(url: URL, call: Call, hasLeft: boolean, mayRenew = !hasLeft): Promise<Answer> {
    const { method, body } = call;
    const { label } = this.#backend;
    const headers = hasLeft ? {} : { ...this.#backend.headers(), ...(body && { 'content-type': 'application/json' }) };
    const party = hasLeft ? `${label}'s storage` : label;
    const deadline = this.#context.clock.now() + PATIENCE_MS;
    for (let attempt = 0; ; attempt++) {
      await this.#pace.turn(deadline);
      const answer = await exchange(party, url, { method, headers, body }, this.#context);
      if (answer.status === 401 && mayRenew && (await this.#backend.renew?.(headers)))
        return this.#send(url, call, hasLeft, false);
      if (!PASSING.includes(answer.status)) return answer;
      this.#pace.pause(answer.headers, attempt);
      if (attempt + 1 === MAX_ATTEMPTS) return answer;
    }
  }

  #parse<T>({ body }: Answer, schema: z.ZodType<T>): T {
    const parsed = readJson(body, schema);
    if (parsed !== undefined) return parsed;
    throw new Failure(
      `${this.#backend.label} gave an answer that Driftline does not understand. Check that url names its API, with no sign-in page in front.`,
    );
  }
}

/** Plain http is for a backend on this machine. A remote one may not steer requests to it. */
function isPrivateChannel(url: URL, home: URL): boolean {
  return (
    url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url.hostname) && isLoopback(home.hostname))
  );
}

function locationOf({ headers }: Answer, from: URL): URL | undefined {
  const location = headers.get('location');
  return location && URL.canParse(location, from) ? new URL(location, from) : undefined;
}
