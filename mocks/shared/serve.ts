import { type HttpHandler, http } from 'msw';
import type { Faults } from './faults.ts';
import { RequestLog } from './request-log.ts';

export interface Service {
  api(request: Request): Promise<Response>;
  isApiPath(pathname: string): boolean;
  readonly faults: Faults;
  /** The answer, in process, to a path outside the API. */
  readonly notFoundBody: object;
}

export interface Served {
  /** Match the API's paths on any origin. */
  readonly handlers: HttpHandler[];
  /** Answers in process, and rejects where a real fetch would. */
  fetch(request: Request): Promise<Response>;
  readonly requests: Omit<RequestLog, 'add'>;
}

/** Puts the request log and the injected faults in front of an API. */
export function serve({ api, isApiPath, faults, notFoundBody }: Service): Served {
  const requests = new RequestLog();

  async function answer(request: Request): Promise<Response> {
    const logged = requests.add(request);
    const response = await faults.apply(request, logged, () => api(request));
    logged.status = response.status;
    return response;
  }

  // msw tries handlers one by one, so a single handler takes every path and the API routes it.
  const handlers = [
    http.all(
      ({ request }) => isApiPath(new URL(request.url).pathname),
      ({ request }) => answer(request),
    ),
  ];

  return {
    handlers,
    async fetch(request): Promise<Response> {
      request.signal.throwIfAborted();
      if (!isApiPath(new URL(request.url).pathname)) {
        requests.add(request).status = 404;
        return Response.json(notFoundBody, { status: 404 });
      }
      // Not through msw, whose cloning and cookie handling cost more than most answers.
      const response = await answer(request);
      if (response.type === 'error') throw new TypeError('fetch failed');
      return response;
    },
    requests,
  };
}
