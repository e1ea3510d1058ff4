import { getResponse, HttpResponse, http } from 'msw';

interface Generation {
  name: string;
  generation: string;
  text: string;
  timeCreated: string;
  timeDeleted?: string;
  customerEncryption?: { encryptionAlgorithm: string; keySha256: string };
}

export interface GcsBucket {
  /** `keySha256` is the hash of a customer-supplied key that encrypts it. */
  put(name: string, text: string, keySha256?: string): void;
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

    http.get('*/storage/v1/b/:bucket/o/:name', async ({ request, params }) => {
      const query = new URL(request.url).searchParams;
      const wanted = query.get('generation');
      const found = generations.find(
        ({ name, generation, timeDeleted }) => name === params.name && (wanted ? generation === wanted : !timeDeleted),
      );
      if (!found) return refusal(404, 'notFound', request);
      if (forbidden.has(found.name)) return refusal(403, 'forbidden', request);
      if ((await hashOfKeyIn(request)) !== found.customerEncryption?.keySha256)
        return refusal(400, 'customerEncryptionKeyIsIncorrect', request);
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
    put(name, text, keySha256): void {
      remove(name);
      const customerEncryption = keySha256 ? { encryptionAlgorithm: 'AES256', keySha256 } : undefined;
      generations.push({
        name,
        text,
        customerEncryption,
        generation: String(now() * 1000),
        timeCreated: new Date(now()).toISOString(),
      });
    },
    async fetch(request): Promise<Response> {
      requests.push(request);
      return (await getResponse(handlers, request)) ?? refusal(404, 'notFound', request);
    },
  };
}

async function hashOfKeyIn({ headers }: Request): Promise<string | undefined> {
  const key = headers.get('x-goog-encryption-key');
  if (key === null) return undefined;
  const digest = await crypto.subtle.digest(
    'SHA-256',
    Uint8Array.from(atob(key), (byte) => byte.charCodeAt(0)),
  );
  const hash = btoa(String.fromCharCode(...new Uint8Array(digest)));
  const isWhole =
    headers.get('x-goog-encryption-algorithm') === 'AES256' && headers.get('x-goog-encryption-key-sha256') === hash;
  return isWhole ? hash : '';
}

/** The message quotes the credentials, to catch a client that passes it on. */
function refusal(code: number, reason: string, request: Request): Response {
  const message = `Refused for ${request.headers.get('authorization')}`;
  return HttpResponse.json({ error: { code, message, errors: [{ reason, message }] } }, { status: code });
}
