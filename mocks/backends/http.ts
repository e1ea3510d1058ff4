import { http } from 'msw';
import { createServer, type Server, status } from './http-server.ts';

export interface HttpBackend {
  server: Server;
  url: string;
  /** By path. Null is a state that has not been written yet. */
  states: Map<string, string | null>;
}

/** A server for Terraform's http backend. `login` is `user:password`. */
export function createHttpBackend(login?: string, url = 'http://127.0.0.1:7101'): HttpBackend {
  const states: HttpBackend['states'] = new Map();
  const server = createServer([
    http.get(`${url}/*`, ({ request }) => {
      if (login && request.headers.get('authorization') !== `Basic ${btoa(login)}`) return status(401);
      const state = states.get(new URL(request.url).pathname);
      if (state === undefined) return status(404);
      return state === null ? status(204) : new Response(state);
    }),
  ]);
  return { server, url, states };
}
