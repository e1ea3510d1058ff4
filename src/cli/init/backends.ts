// Where a project keeps its state, as a source. Only locations are taken over: a backend's settings may hold credentials.
import { posix } from 'node:path';
import { z } from 'zod';
import { isObject, type JsonObject } from '../../core/json.ts';

/** A source's settings, or why one could not be worked out. */
export type Suggestion = JsonObject | string;

export const BackendPointer = z.object({
  backend: z.object({ type: z.string(), config: z.custom<JsonObject>(isObject) }),
});

export function terraformSource(
  { type, config }: z.infer<typeof BackendPointer>['backend'],
  folder: string,
): Suggestion {
  const pick = (...keys: string[]): JsonObject =>
    Object.fromEntries(keys.flatMap((key) => (config[key] ? [[key, config[key]]] : [])));
  switch (type) {
    case 'local':
      return { type: 'file', path: typeof config.path === 'string' ? under(folder, config.path) : folder };
    case 's3': {
      const endpoint = config.endpoint || (isObject(config.endpoints) && config.endpoints.s3) || undefined;
      return {
        type,
        ...pick('bucket', 'key', 'workspace_key_prefix', 'region', 'profile', 'dynamodb_table', 'use_lockfile'),
        endpoint,
      };
    }
    case 'azurerm':
      return { type: 'azure-blob', ...pick('storage_account_name', 'container_name', 'key') };
    case 'gcs':
      return { type, ...pick('bucket', 'prefix') };
    case 'http':
      return httpSource(config.address);
    case 'remote':
    case 'cloud':
      return hcpSource(config);
    default:
      return `Driftline cannot read the ${type} backend. Pipe \`terraform state pull\` into \`driftline check --state -\`, or push the state.`;
  }
}

function httpSource(address: unknown): Suggestion {
  if (typeof address !== 'string' || !URL.canParse(address))
    return 'Its http address is not recorded. Add an http source with that address.';
  const { origin, pathname } = new URL(address);
  const [, base, project, state] = /^(.*)\/api\/v4\/projects\/([^/]+)\/terraform\/state\/([^/]+)$/.exec(pathname) ?? [];
  if (!project || !state) return { type: 'http', address: origin + pathname };
  return {
    type: 'gitlab',
    url: origin + base,
    project: /^\d+$/.test(project) ? Number(project) : decodeURIComponent(project),
    states: [decodeURIComponent(state)],
  };
}

function hcpSource({ hostname, organization, workspaces }: JsonObject): Suggestion {
  const [chosen] = [workspaces].flat();
  const { name, prefix, tags } = isObject(chosen) ? chosen : ({} as JsonObject);
  const glob = name || (prefix && `${prefix}*`);
  return {
    type: 'hcp',
    url: hostname && hostname !== 'app.terraform.io' ? `https://${hostname}` : undefined,
    organization,
    workspaces: glob ? [glob] : undefined,
    tags: Array.isArray(tags) ? tags : isObject(tags) ? Object.entries(tags).map((pair) => pair.join('=')) : undefined,
  };
}

export function pulumiSource(
  project: string,
  backendUrl: string | undefined,
  organization: string | undefined,
  folder: string,
): Suggestion {
  const [, scheme = 'https', location = 'api.pulumi.com', query] =
    /^(\w+):\/\/(?:[^/@]*@)?([^?]*)(?:\?(.*))?$/.exec(backendUrl ?? '') ?? [];
  const [bucket, ...path] = location.split('/');
  const prefix = path.join('/') || undefined;
  const option = (name: string): string | undefined => new URLSearchParams(query).get(name) ?? undefined;
  if (scheme === 'file') return { type: 'file', path: `${under(folder, location).replace(/\/$/, '')}/.pulumi` };
  if (scheme === 's3') return { type: 's3', bucket, prefix, region: option('region'), profile: option('profile') };
  if (scheme === 'gs') return { type: 'gcs', bucket, prefix };
  if (scheme === 'azblob')
    return { type: 'azure-blob', storage_account_name: option('storage_account'), container_name: bucket, prefix };
  if (!scheme.startsWith('http'))
    return `Driftline cannot read a ${scheme} backend. Pipe \`pulumi stack export\` into \`driftline check --state -\`.`;
  const url = `${scheme}://${location.replace(/^app\./, 'api.').replace(/\/$/, '')}`;
  return { type: 'pulumi-cloud', url: url === 'https://api.pulumi.com' ? undefined : url, organization, project };
}

function under(folder: string, path: string): string {
  return /^([/~]|\w:)/.test(path) ? path : posix.join(folder, path);
}
