// What the hosts' APIs share: tokens, routing, errors and pages.
import type { z } from 'zod';
import type { Repository } from './repository.ts';

/** `pipeline` is the one that a host's CI gives to a job. */
export const TOKENS = { read: 'code-read-token', write: 'code-write-token', pipeline: 'code-pipeline-token' } as const;
export type TokenKind = keyof typeof TOKENS;

export interface Site {
  /** The repository's page. */
  readonly url: string;
  /** Such as `acme/edge`. */
  readonly fullName: string;
  readonly repository: Repository;
}

export interface Call extends Site {
  readonly request: Request;
  readonly query: URLSearchParams;
  readonly token: TokenKind | 'none' | 'unknown';
  param(name: string): string;
  body<T>(schema: z.ZodType<T>): T;
}

/** By method and path. `:name` is one segment, and `*name` the rest. A value that is no Response is sent as JSON. */
export type Routes = Readonly<Record<string, (call: Call) => unknown>>;

export interface Dialect {
  readonly defaultUrl: string;
  /** Matches the start of its API's paths. */
  readonly prefix: RegExp;
  readonly routes: Routes;
  /** The status for a body that does not fit. */
  readonly invalid: number;
  /** Throws unless the token may make the call, and the call is about this repository. */
  admit(call: Call, route: string): void;
}

export class ApiError extends Error {
  readonly status: number;
  readonly body: object;

  constructor(status: number, body: string | object) {
    super(`HTTP ${status}`);
    this.status = status;
    this.body = typeof body === 'string' ? { message: body } : body;
  }
}

export function fail(status: number, body: string | object): never {
  throw new ApiError(status, body);
}

export function created(body: object): Response {
  return Response.json(body, { status: 201 });
}

export function createApi(dialect: Dialect, site: Site): (request: Request) => Promise<Response> {
  const table = Object.entries(dialect.routes).map(([route, handler]) => {
    const pattern = route.replace(/:(\w+)/g, '(?<$1>[^/]+)').replace(/\*(\w+)/, '(?<$1>.+)');
    return { route, handler, pattern: new RegExp(`^${pattern}$`) };
  });

  return async (request) => {
    const { pathname, searchParams } = new URL(request.url);
    const line = `${request.method} ${pathname.replace(dialect.prefix, '')}`;
    const json: unknown = await request.json().catch(() => undefined);
    try {
      const { route, handler, pattern } = table.find(({ pattern }) => pattern.test(line)) ?? fail(404, 'Not Found');
      const call: Call = {
        ...site,
        request,
        query: searchParams,
        token: tokenOf(request),
        param: (name) => decodeURIComponent(pattern.exec(line)?.groups?.[name] ?? ''),
        body: (schema) => schema.safeParse(json).data ?? fail(dialect.invalid, 'Invalid request.'),
      };
      dialect.admit(call, route);
      const answer = handler(call);
      return answer instanceof Response ? answer : Response.json(answer);
    } catch (error) {
      if (error instanceof ApiError) return Response.json(error.body, { status: error.status });
      throw error;
    }
  };
}

function tokenOf({ headers }: Request): Call['token'] {
  const given = headers.get('authorization')?.replace(/^(Bearer|token) /, '');
  if (given === undefined) return 'none';
  return (['read', 'write', 'pipeline'] as const).find((kind) => TOKENS[kind] === given) ?? 'unknown';
}

export interface Paging {
  readonly parameter: string;
  readonly usual: number;
  readonly most: number;
}

export function paged({ request, query }: Call, items: readonly unknown[], paging: Paging): Response {
  const size = Math.min(Number(query.get(paging.parameter) ?? paging.usual), paging.most);
  const page = Number(query.get('page') ?? 1);
  const link = (to: number, rel: string): string => {
    const url = new URL(request.url);
    url.searchParams.set('page', String(to));
    return `<${url}>; rel="${rel}"`;
  };
  const links = [page > 1 && link(page - 1, 'prev'), page * size < items.length && link(page + 1, 'next')];
  const headers = links.some(Boolean) ? { link: links.filter(Boolean).join(', ') } : undefined;
  return Response.json(items.slice((page - 1) * size, page * size), { headers });
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

export function fromBase64(text: string): Uint8Array {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
