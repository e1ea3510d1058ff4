import { http, type PathParams } from 'msw';
import { createServer, type Server, status } from './http-server.ts';

const ORGANIZATION = 'acme';
const PAGE_SIZE = 25;
const EPOCH_SECONDS = 1_772_352_000;

export interface PulumiStack {
  /** What each update left, from version 1. */
  exports: string[];
  operation?: { kind: string; author: string; started: number };
  /** Plaintexts by ciphertext. */
  secrets: Map<string, string>;
}

export interface PulumiCloud {
  server: Server;
  url: string;
  /** The stack `PROJECT/STACK`, which is created without updates if need be. */
  stack(name: string): PulumiStack;
}

/** Pulumi Cloud with one organization, acme. Its listing does not show a running operation. */
export function createPulumiCloud(token: string, url = 'http://127.0.0.1:7105'): PulumiCloud {
  const stacks = new Map<string, PulumiStack>();
  const path = `${url}/api/stacks/${ORGANIZATION}/:project/:stack`;
  const withStack =
    (answer: (stack: PulumiStack, request: Request, params: PathParams) => Response | Promise<Response>) =>
    ({ params, request }: { params: PathParams; request: Request }): Response | Promise<Response> => {
      const found = stacks.get(`${params.project}/${params.stack}`);
      return found ? answer(found, request, params) : status(404);
    };

  const server = createServer([
    http.all(`${url}/*`, ({ request }) =>
      request.headers.get('authorization') === `token ${token}` ? undefined : status(401),
    ),
    http.get(`${url}/api/user/stacks`, ({ request }) => {
      const query = new URL(request.url).searchParams;
      if (query.get('organization') !== ORGANIZATION) return status(404);
      const all = [...stacks].filter(([name]) => !query.has('project') || name.startsWith(`${query.get('project')}/`));
      const end = Number(query.get('continuationToken') ?? 0) + PAGE_SIZE;
      return Response.json({
        stacks: all.slice(end - PAGE_SIZE, end).map(([name, found]) => summaryOf(name, found)),
        continuationToken: end < all.length ? String(end) : undefined,
      });
    }),
    http.get(
      path,
      withStack(({ exports, operation }) =>
        Response.json({
          version: exports.length,
          activeUpdate: `update-${exports.length}`,
          currentOperation: operation,
        }),
      ),
    ),
    http.get(
      `${path}/export/:version?`,
      withStack(({ exports }, _request, { version }) => {
        const text = exports[Number(version ?? exports.length) - 1];
        return text === undefined ? status(404) : new Response(text);
      }),
    ),
    http.get(
      `${path}/updates`,
      withStack(({ exports }, request) => {
        const query = new URL(request.url).searchParams;
        const size = Number(query.get('pageSize'));
        const end = Number(query.get('page')) * size;
        const updates = exports.map((_text, index) => updateOf(index + 1)).reverse();
        return Response.json({ updates: updates.slice(end - size, end) });
      }),
    ),
    http.post(
      `${path}/decrypt`,
      withStack(async (found, request) => {
        const plaintext = open(found, (await request.json()).ciphertext);
        return plaintext === undefined ? status(400) : Response.json({ plaintext });
      }),
    ),
    http.post(
      `${path}/batch-decrypt`,
      withStack(async (found, request) => {
        const { ciphertexts }: { ciphertexts: string[] } = await request.json();
        const plaintexts = Object.fromEntries(ciphertexts.map((ciphertext) => [ciphertext, open(found, ciphertext)]));
        return Object.values(plaintexts).includes(undefined) ? status(400) : Response.json({ plaintexts });
      }),
    ),
  ]);

  function stack(name: string): PulumiStack {
    const found = stacks.get(name) ?? { exports: [], secrets: new Map() };
    stacks.set(name, found);
    return found;
  }

  return { server, url, stack };
}

function summaryOf(name: string, { exports }: PulumiStack): object {
  const [projectName, stackName] = name.split('/');
  const activity = exports.length > 0 && { lastUpdate: EPOCH_SECONDS + exports.length, resourceCount: 3 };
  return { orgName: ORGANIZATION, projectName, stackName, ...activity };
}

function updateOf(version: number): object {
  return { version, kind: 'update', result: 'succeeded', endTime: EPOCH_SECONDS + version };
}

function open({ secrets }: PulumiStack, ciphertext: string): string | undefined {
  const plaintext = secrets.get(ciphertext);
  return plaintext && btoa(String.fromCharCode(...new TextEncoder().encode(plaintext)));
}
