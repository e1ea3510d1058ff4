import { getResponse, type RequestHandler } from 'msw';

/** Answers in a backend's place, or leaves the request to it by giving undefined. */
export type Fault = (request: Request) => Response | Promise<Response> | undefined;

export interface Server {
  readonly requests: Request[];
  fault?: Fault;
  fetch(request: Request): Promise<Response>;
}

/** Serves msw handlers in-process. A request that none of them takes fails as a broken connection would. */
export function createServer(handlers: RequestHandler[]): Server {
  const server: Server = {
    requests: [],
    async fetch(request): Promise<Response> {
      server.requests.push(request);
      const response = await (server.fault?.(request) ?? getResponse(handlers, request.clone()));
      if (!response) throw new TypeError(`Nothing answers ${request.method} ${request.url}`);
      return response;
    },
  };
  return server;
}

export function status(code: number, headers?: Record<string, string>): Response {
  return new Response(null, { status: code, headers });
}
