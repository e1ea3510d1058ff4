import { getResponse, HttpResponse, http } from 'msw';

interface Generation {
  name: string;
  generation: string;
  text: string;
  timeCreated: string;
  timeDeleted?: string;
}

export interface GcsBucket {
  put(name: string, text: string): void;
  remove(name: string): void;
  /** The names of objects that may be listed but not read. */
  forbidden: Set<string>;
  requests: Request[];
  fetch(request: Request): Promise<Response>;
}

const PAGE_SIZE = 2;
const START = Date.UTC(2026, 0, 1);

/** One versioned bucket behind the reading half of the Cloud Storage JSON API. Each write takes a minute. */
export function gcsBucket(bucket: string, token: string): GcsBucket {
  const generations: Generation[] = [];
  const forbidden = new Set<string>();
  const requests: Request[] = [];
  const now = (): number => START + generations.length * 60_000;

  const handlers = [
    http.all('*/storage/v1/b/:bucket/*', ({ request, params }) => {
      if (request.headers.get('authorization') !== `Bearer ${token}`) return refusal(401, 'authError', request);
      return params.bucket === bucket ? undefined : refusal(404, 'notFound', request);
    }),

    http.get('*/storage/v1/b/:bucket/o', ({ request }) => {
      const query = new URL(request.url).searchParams;
      const matches = generations
        .filter(({ name }) => name.startsWith(query.get('prefix') ?? ''))
        .filter(({ timeDeleted }) => !timeDeleted || query.get('versions') === 'true')
        .sort((a, b) => a.name.localeCompare(b.name));
      const start = Number(query.get('pageToken'));
      const end = start + PAGE_SIZE;
      const items = matches.slice(start, end).map(({ text, ...rest }) => ({ ...rest, size: String(text.length) }));
      return HttpResponse.json({
        kind: 'storage#objects',
        items: items.length > 0 ? items : undefined,
        nextPageToken: end < matches.length ? String(end) : undefined,
      });
    }),

    http.get('*/storage/v1/b/:bucket/o/:name', ({ request, params }) => {
      const query = new URL(request.url).searchParams;
      const wanted = query.get('generation');
      const found = generations.find(
        ({ name, generation, timeDeleted }) => name === params.name && (wanted ? generation === wanted : !timeDeleted),
      );
      if (!found) return refusal(404, 'notFound', request);
      if (forbidden.has(found.name)) return refusal(403, 'forbidden', request);
      return query.get('alt') === 'media' ? new Response(found.text) : HttpResponse.json({ name: found.name });
    }),
  ];

  function remove(name: string): void {
    for (const old of generations) if (old.name === name) old.timeDeleted ??= new Date(now()).toISOString();
  }

  return {
    forbidden,
    requests,
    remove,
    put(name, text): void {
      remove(name);
      generations.push({ name, text, generation: String(now() * 1000), timeCreated: new Date(now()).toISOString() });
    },
    async fetch(request): Promise<Response> {
      requests.push(request);
      return (await getResponse(handlers, request)) ?? refusal(404, 'notFound', request);
    },
  };
}

/** The message quotes the credentials, to catch a client that passes it on. */
function refusal(code: number, reason: string, request: Request): Response {
  const message = `Refused for ${request.headers.get('authorization')}`;
  return HttpResponse.json({ error: { code, message, errors: [{ reason, message }] } }, { status: code });
}
