import { badRequest, nothingHere } from '../errors.ts';
import type { Call } from './call.ts';

/** Answers with a Response, or with a value to send as JSON with status 200. */
export type Handler = (call: Call) => unknown;

/** Handlers by method and path, as in `GET /service/:service`. */
export type Routes = Readonly<Record<string, Handler>>;

export interface Match {
  readonly handler: Handler;
  readonly params: ReadonlyMap<string, string>;
}

export const VERSION = '/service/:service/version/:version';
export const OK = { status: 'ok' };

/** The first route that fits wins. */
export function createRouter(routes: Routes): (method: string, pathname: string) => Match {
  const table = Object.entries(routes).map(([route, handler]) => ({ pattern: route.split(/ ?\//), handler }));

  return (method, pathname) => {
    // Splitting before decoding keeps `%2F` inside the name it belongs to.
    const segments = [method, ...pathname.split('/').slice(1).map(decode)];
    const route = table.find(
      ({ pattern }) =>
        pattern.length === segments.length && pattern.every((part, i) => part === segments[i] || part.startsWith(':')),
    );
    if (!route) throw nothingHere();
    return { handler: route.handler, params: new Map(segments.map((value, i) => [route.pattern[i] ?? '', value])) };
  };
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw badRequest('Malformed percent-encoding in path');
  }
}
