import { http } from 'msw';
import { createServer, type Server, status } from './http-server.ts';

const ORGANIZATION = 'acme';

export interface HcpVersion {
  id: string;
  text: string;
  status: 'pending' | 'finalized' | 'discarded';
}

export interface HcpWorkspace {
  name: string;
  /** Each a name, or `key=value`. */
  tags: string[];
  versions: HcpVersion[];
  isForbidden?: boolean;
  lockedBy?: { id: string; type: 'runs' | 'users' | 'teams'; attributes: object };
}

export interface Hcp {
  server: Server;
  url: string;
  storageUrl: string;
  workspaces: Map<string, HcpWorkspace>;
  /** The workspace of that name, which is created without a state if need be. */
  workspace(name: string): HcpWorkspace;
  save(name: string, text: string): HcpVersion;
}

/** HCP Terraform with one organization, acme, and the blob storage that its downloads redirect to. */
export function createHcp(token: string, url = 'http://127.0.0.1:7103', storageUrl = 'http://127.0.0.1:7104'): Hcp {
  const workspaces = new Map<string, HcpWorkspace>();
  let lastId = 0;
  const findVersion = (id: unknown): HcpVersion | undefined =>
    [...workspaces.values()].flatMap((each) => (each.isForbidden ? [] : each.versions)).find((each) => each.id === id);
  const versionView = ({ id, status }: HcpVersion): object => ({
    id,
    type: 'state-versions',
    attributes: {
      status,
      'created-at': '2026-03-01T08:00:00.000Z',
      'hosted-state-download-url': status === 'finalized' ? `${url}/api/state-versions/${id}/hosted_state` : null,
    },
  });
  const one = (version?: HcpVersion): Response =>
    version ? Response.json({ data: versionView(version) }) : status(404);

  const server = createServer([
    http.get(`${storageUrl}/v1/object/signed/:id`, ({ params }) => new Response(findVersion(params.id)?.text)),
    http.all(`${url}/*`, ({ request }) =>
      request.headers.get('authorization') === `Bearer ${token}` ? undefined : status(401),
    ),
    http.get(`${url}/api/v2/organizations/:organization/workspaces`, ({ params, request }) => {
      if (params.organization !== ORGANIZATION) return status(404);
      const query = new URL(request.url).searchParams;
      const { items, meta } = pageOf([...workspaces.values()].filter(searchOf(query)), query);
      const included = query.get('include') === 'locked_by' ? items.flatMap((each) => each.lockedBy ?? []) : undefined;
      return Response.json({ data: items.map(workspaceView), included, meta });
    }),
    http.get(`${url}/api/v2/workspaces/ws-:name/current-state-version`, ({ params }) =>
      one(findVersion(workspaces.get(String(params.name))?.versions.at(-1)?.id)),
    ),
    http.get(`${url}/api/v2/state-versions`, ({ request }) => {
      const query = new URL(request.url).searchParams;
      const found = workspaces.get(query.get('filter[workspace][name]') ?? '');
      if (!found || found.isForbidden || query.get('filter[organization][name]') !== ORGANIZATION) return status(404);
      const { items, meta } = pageOf(found.versions.toReversed(), query);
      return Response.json({ data: items.map(versionView), meta });
    }),
    http.get(`${url}/api/v2/state-versions/:id`, ({ params }) => one(findVersion(params.id))),
    http.get(`${url}/api/state-versions/:id/hosted_state`, ({ params }) =>
      findVersion(params.id) ? status(302, { location: `${storageUrl}/v1/object/signed/${params.id}` }) : status(404),
    ),
  ]);

  function workspace(name: string): HcpWorkspace {
    const found = workspaces.get(name) ?? { name, tags: [], versions: [] };
    workspaces.set(name, found);
    return found;
  }

  function save(name: string, text: string): HcpVersion {
    const version: HcpVersion = { id: `sv-${++lastId}`, text, status: 'finalized' };
    workspace(name).versions.push(version);
    return version;
  }

  return { server, url, storageUrl, workspaces, workspace, save };
}

function searchOf(query: URLSearchParams): (workspace: HcpWorkspace) => boolean {
  const wanted = query.get('search[tags]')?.split(',') ?? [];
  for (let index = 0; query.has(`filter[tagged][${index}][key]`); index++) {
    wanted.push(`${query.get(`filter[tagged][${index}][key]`)}=${query.get(`filter[tagged][${index}][value]`)}`);
  }
  return ({ name, tags }) =>
    name.includes(query.get('search[name]') ?? '') && wanted.every((tag) => tags.includes(tag));
}

function pageOf<T>(all: T[], query: URLSearchParams): { items: T[]; meta: object } {
  const page = Number(query.get('page[number]') ?? 1);
  const size = Math.min(Number(query.get('page[size]') ?? 20), 100);
  const pagination = { 'next-page': page * size < all.length ? page + 1 : null, 'total-count': all.length };
  return { items: all.slice((page - 1) * size, page * size), meta: { pagination } };
}

function workspaceView({ name, versions, lockedBy, isForbidden }: HcpWorkspace): object {
  const current = versions.at(-1);
  return {
    id: `ws-${name}`,
    type: 'workspaces',
    attributes: { name, locked: lockedBy !== undefined, permissions: { 'can-read-state-versions': !isForbidden } },
    relationships: {
      'current-state-version': { data: current ? { id: current.id, type: 'state-versions' } : null },
      'locked-by': lockedBy && { data: { id: lockedBy.id, type: lockedBy.type } },
    },
  };
}
