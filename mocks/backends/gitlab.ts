import { http } from 'msw';
import { createServer, type Server, status } from './http-server.ts';

const PROJECT = { id: 42, path: 'platform/edge' };
const PAGE_SIZE = 100;

export interface GitlabState {
  id: number;
  versions: { serial: number; text: string }[];
  lock?: { username: string; at: string };
}

export interface Gitlab {
  server: Server;
  url: string;
  states: Map<string, GitlabState>;
  /** The state of that name, which is created empty if need be. */
  state(name: string): GitlabState;
}

/** A GitLab with one project, platform/edge, whose id is 42. */
export function createGitlab(token: string, url = 'http://127.0.0.1:7102'): Gitlab {
  const states = new Map<string, GitlabState>();
  let lastId = 0;
  const isProject = (id: unknown): boolean => id === PROJECT.path || id === String(PROJECT.id);

  const server = createServer([
    http.all(`${url}/*`, ({ request }) =>
      request.headers.get('authorization') === `Bearer ${token}` ? undefined : status(401),
    ),
    http.post<never, { variables: { path: string; after?: string } }>(`${url}/api/graphql`, async ({ request }) => {
      const { path, after } = (await request.json()).variables;
      if (path !== PROJECT.path) return Response.json({ data: { project: null } });
      const end = Number(after ?? 0) + PAGE_SIZE;
      const nodes = [...states].slice(end - PAGE_SIZE, end).map(([name, state]) => nodeOf(name, state));
      const pageInfo = { hasNextPage: end < states.size, endCursor: String(end) };
      return Response.json({ data: { project: { terraformStates: { nodes, pageInfo } } } });
    }),
    http.get(`${url}/api/v4/projects/:id`, ({ params }) =>
      isProject(params.id) ? Response.json({ id: PROJECT.id, path_with_namespace: PROJECT.path }) : status(404),
    ),
    http.get(`${url}/api/v4/projects/:id/terraform/state/:name`, ({ params }) => {
      const state = states.get(String(params.name));
      if (!state || !isProject(params.id)) return status(404);
      const latest = state.versions.at(-1);
      return latest ? new Response(latest.text) : status(204);
    }),
    ...[http.get, http.head].map((route) =>
      route(`${url}/api/v4/projects/:id/terraform/state/:name/versions/:serial`, ({ params, request }) => {
        const version = states.get(String(params.name))?.versions.find(({ serial }) => `${serial}` === params.serial);
        if (!version || !isProject(params.id)) return status(404);
        return new Response(request.method === 'HEAD' ? null : version.text);
      }),
    ),
  ]);

  function state(name: string): GitlabState {
    const found = states.get(name) ?? { id: ++lastId, versions: [] };
    states.set(name, found);
    return found;
  }

  return { server, url, states, state };
}

function nodeOf(name: string, { id, versions, lock }: GitlabState): object {
  const latest = versions.at(-1);
  return {
    id: `gid://gitlab/Terraform::State/${id}`,
    name,
    lockedAt: lock?.at ?? null,
    lockedByUser: lock ? { username: lock.username } : null,
    latestVersion: latest ? { serial: latest.serial, updatedAt: '2026-03-01T08:00:00Z' } : null,
  };
}
