import type { z } from 'zod';
import { type AllowedCall, encodePath, type Method, patternOf, type Segments } from '../../http/allow-list.ts';
import { type Access, HttpClient, type Limits } from '../../http/client.ts';
import { decode, encode } from '../../http/codec.ts';
import { type Answer, isSuccess, type Outgoing } from '../../http/exchange.ts';
import type { Transport } from '../../http/gateway.ts';
import { allPages, type Page } from '../../http/paging.ts';
import { parseAnswer } from '../../http/parse-answer.ts';
import { checkedToken } from '../../http/token.ts';
import { refusalOf } from './refusals.ts';

const RATE = { perMinute: 600, burst: 100 };

/** What a token is for. Each purpose may make only its own calls. */
export type Purpose = 'reading' | 'requests' | 'comments';

export interface ApiRules extends Omit<Limits, 'rates'> {
  headers?: Readonly<Record<string, string>>;
  /** Requests may also make the calls of reading. */
  allowed: Readonly<Record<Purpose, readonly AllowedCall[]>>;
  /** Completes "The token needs". */
  scopes: Readonly<Record<Purpose, string>>;
}

export interface Call<T> {
  /** Completes "… refused to". */
  what: string;
  path: Segments;
  query?: Readonly<Record<string, string | number>>;
  json?: unknown;
  answer: z.ZodType<T>;
  /** In place of the API's address. */
  root?: string;
  /** What to do after a server error, where that can mean something else. */
  ifFailed?: string;
}

/** One token's calls to a host. */
export class Api {
  readonly #rules: ApiRules;
  readonly #url: string;
  readonly #purpose: Purpose;
  readonly #token?: () => string | undefined;
  readonly #timeoutMs?: number;
  readonly #http: HttpClient;

  /** `token` is asked for at each call, so that a rotated one is picked up. */
  constructor(
    rules: ApiRules,
    { url, purpose, token }: { url: string; purpose: Purpose; token?: () => string | undefined },
    transport: Transport,
  ) {
    this.#rules = rules;
    this.#url = url;
    this.#purpose = purpose;
    this.#token = token;
    this.#timeoutMs = transport.timeoutMs;
    this.#http = new HttpClient({ ...rules, rates: { read: RATE } }, transport);
  }

  async get<T>(call: Call<T>): Promise<T> {
    return (await this.#send('GET', 'read', call)).body;
  }

  /** Sent once. */
  async write<T>(method: Exclude<Method, 'GET' | 'DELETE'>, call: Call<T>): Promise<T> {
    return (await this.#send(method, 'write', call)).body;
  }

  /** A list whose `Link` header says whether there is more. Pages are asked for by number, so no link is followed. */
  list<T>(call: Call<T[]>): Promise<T[]> {
    return this.pages(call, ({ body, headers }) => ({
      items: body,
      hasMore: /rel="next"/.test(headers.get('link') ?? ''),
    }));
  }

  pages<Body, T>(call: Call<Body>, read: (answer: Answer<Body>) => { items: T[]; hasMore: boolean }): Promise<T[]> {
    const page = async (at = 1, what = call.what): Promise<Page<T, number>> => {
      const answer = await this.#send('GET', 'read', { ...call, what, query: { ...call.query, page: at } });
      const { items, hasMore } = read(answer);
      // A total that moves means that an item may have slipped between two pages.
      const total = Number(answer.headers.get('x-total') ?? answer.headers.get('x-total-count'));
      return { items, total, next: hasMore ? at + 1 : undefined };
    };
    return allPages({ label: this.#rules.label, what: call.what, page });
  }

  async #send<T>(method: Method, access: Access, call: Call<T>): Promise<Answer<T>> {
    const { label, allowed, scopes } = this.#rules;
    const { what, path, query = {}, json, ifFailed, root = this.#url } = call;
    const purpose = this.#purpose;
    const pattern = patternOf([...allowed[purpose], ...(purpose === 'requests' ? allowed.reading : [])], method, path);
    if (!pattern) throw new Error(`A token for ${purpose} may not ${what}.`);

    const url = new URL(root + encodePath(path));
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, String(value));
    const token = checkedToken(this.#token?.(), `The ${label} token`);
    const content = encode({ json });
    const headers = { ...content.headers, ...this.#rules.headers, ...(token && { authorization: `Bearer ${token}` }) };
    const outgoing: Outgoing = { party: label, address: url.origin, url, method, headers, body: content.body };
    const build = (): Outgoing => ({ ...outgoing, timeoutMs: this.#timeoutMs });

    const session = this.#http.open(purpose === 'reading' ? 'watch' : 'refresh');
    const answer = await this.#http.send(session, { access, build, decode });
    if (!isSuccess(answer)) throw refusalOf(answer, { label, what, scopes: scopes[purpose], token, ifFailed });
    return { ...answer, body: parseAnswer(label, { ...answer, call: pattern }, call.answer, what) };
  }
}
