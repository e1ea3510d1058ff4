// Where a project keeps its state, as a source. No secret is taken over, though a backend's settings may hold some.
import { posix } from 'node:path';
import { z } from 'zod';
import { isObject, type JsonObject, own } from '../../core/value/json.ts';
import { BackendSettings } from './backend-settings.ts';

/** A source's settings, or why one could not be worked out. */
export type Suggestion = JsonObject | string;

export interface Find {
  suggestion: Suggestion;
  /** What the source lacks of the backend's settings. */
  notes: string[];
}

export const BackendPointer = z.object({
  backend: z.object({ type: z.string(), config: z.custom<JsonObject>(isObject) }),
});

const BLOB_DOMAINS = { usgovernment: 'blob.core.usgovcloudapi.net', china: 'blob.core.chinacloudapi.cn' };

export function terraformSource({ type, config }: z.infer<typeof BackendPointer>['backend'], folder: string): Find {
  const settings = new BackendSettings(config);
  return found(sourceOf(type, settings, folder), settings);
}

function found(suggestion: Suggestion, settings: BackendSettings): Find {
  return { suggestion, notes: typeof suggestion === 'string' ? [] : settings.notes() };
}

function sourceOf(type: string, settings: BackendSettings, folder: string): Suggestion {
  switch (type) {
    case 'local': {
      const path = settings.take('path');
      return { type: 'file', path: typeof path === 'string' ? under(folder, path) : folder };
    }
    case 's3':
      return s3Source(settings);
    case 'azurerm':
      return azureSource(settings);
    case 'gcs':
      return {
        type,
        ...settings.pick('bucket', 'prefix', 'impersonate_service_account', 'impersonate_service_account_delegates'),
        endpoint: endpointIn(settings, 'storage_custom_endpoint')?.replace(/\/storage\/v1(\/b)?$/, ''),
      };
    case 'http':
      return httpSource(settings);
    case 'remote':
    case 'cloud':
      return hcpSource(settings);
    default:
      return `Driftline cannot read the ${type} backend. Pipe \`terraform state pull\` into \`driftline check --state -\`, or push the state.`;
  }
}

function s3Source(settings: BackendSettings): JsonObject {
  const endpoint = endpointIn(settings, 'endpoints.s3', 'endpoint');
  const isPathStyle = Boolean(settings.take('use_path_style', 'force_path_style'));
  return {
    type: 's3',
    ...settings.pick('bucket', 'key', 'region', 'profile', 'dynamodb_table', 'use_lockfile'),
    workspace_key_prefix: settings.takeAsItIs('workspace_key_prefix'),
    endpoint,
    // With an endpoint, the source's default is not Terraform's.
    use_path_style: endpoint || isPathStyle ? isPathStyle : undefined,
    dynamodb_endpoint: endpointIn(settings, 'endpoints.dynamodb', 'dynamodb_endpoint'),
    sts_endpoint: endpointIn(settings, 'endpoints.sts', 'sts_endpoint'),
    assume_role: roleIn(settings),
  };
}

/** Before Terraform 1.6, its settings were not in a block. */
function roleIn(settings: BackendSettings): JsonObject | undefined {
  const take = (name: string, older = name): unknown => settings.take(`assume_role.${name}`, older);
  const role_arn = take('role_arn');
  if (!role_arn) return undefined;
  const duration = take('duration', 'assume_role_duration_seconds');
  return {
    role_arn,
    external_id: take('external_id'),
    session_name: take('session_name'),
    source_identity: take('source_identity'),
    duration: typeof duration === 'number' ? `${duration}s` : duration,
    ...Object.fromEntries(
      ['policy', 'policy_arns', 'tags', 'transitive_tag_keys'].map((name) => [name, take(name, `assume_role_${name}`)]),
    ),
  };
}

function azureSource(settings: BackendSettings): JsonObject {
  const location = settings.pick('storage_account_name', 'container_name', 'key', 'tenant_id', 'client_id');
  const cloud = String(settings.take('environment') ?? 'public').toLowerCase();
  const domain = own<string>(BLOB_DOMAINS, cloud);
  if (!domain && cloud !== 'public') settings.leave('environment');
  // The source does by itself what these ask for.
  settings.pick('use_azuread_auth', 'use_cli');
  return {
    type: 'azure-blob',
    ...location,
    endpoint: domain && `https://${location.storage_account_name}.${domain}`,
    instance_credentials: settings.take('use_msi'),
  };
}

/** Terraform lets the scheme be left out. */
function endpointIn(settings: BackendSettings, ...names: [string, ...string[]]): string | undefined {
  const text = String(settings.take(...names) ?? '');
  const whole = text.includes('://') ? text : `https://${text}`;
  if (URL.canParse(whole)) return withoutSecrets(new URL(whole), names[0], settings).replace(/\/$/, '');
  if (text) settings.leave(names[0]);
  return undefined;
}

function withoutSecrets(url: URL, name: string, settings: BackendSettings): string {
  if (url.username || url.password) settings.leave(`the credentials in ${name}`);
  if (url.search) settings.leave(`the query of ${name}`);
  return url.origin + url.pathname;
}

function httpSource(settings: BackendSettings): Suggestion {
  const address = settings.take('address');
  if (typeof address !== 'string' || !URL.canParse(address))
    return 'Its http address is not recorded. Add an http source with that address.';
  const plain = withoutSecrets(new URL(address), 'address', settings);
  const [, url, project, state] = /^(.*)\/api\/v4\/projects\/([^/]+)\/terraform\/state\/([^/]+)$/.exec(plain) ?? [];
  if (!project || !state) return { type: 'http', address: plain, ...settings.pick('username') };
  // GitLab's source signs in with the token alone, which the backend has as its password.
  settings.take('username');
  if (settings.take('password')) settings.leave('token');
  return {
    type: 'gitlab',
    url,
    project: /^\d+$/.test(project) ? Number(project) : decodeURIComponent(project),
    states: [decodeURIComponent(state)],
  };
}

function hcpSource(settings: BackendSettings): Suggestion {
  const { hostname, organization } = settings.pick('hostname', 'organization');
  const [name, prefix, tags] = ['name', 'prefix', 'tags'].map((key) => settings.take(`workspaces.${key}`));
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
): Find {
  const [, scheme = 'https', location = 'api.pulumi.com', query] =
    /^(\w+):\/\/(?:[^/@]*@)?([^?]*)(?:\?(.*))?$/.exec(backendUrl ?? '') ?? [];
  const settings = new BackendSettings(Object.fromEntries(new URLSearchParams(query)));
  const suggestion = pulumiBackend(scheme, location, settings, folder);
  return found(
    isObject(suggestion) && suggestion.type === 'pulumi-cloud' ? { ...suggestion, organization, project } : suggestion,
    settings,
  );
}

function pulumiBackend(scheme: string, location: string, settings: BackendSettings, folder: string): Suggestion {
  const [bucket, ...path] = location.split('/');
  const prefix = path.join('/') || undefined;
  if (scheme === 'file') return { type: 'file', path: `${under(folder, location).replace(/\/$/, '')}/.pulumi` };
  if (scheme === 's3') {
    const endpoint = endpointIn(settings, 'endpoint');
    const pathStyle = settings.take('use_path_style', 's3ForcePathStyle');
    const use_path_style = pathStyle === undefined ? undefined : pathStyle === 'true';
    return { type: 's3', bucket, prefix, ...settings.pick('region', 'profile'), endpoint, use_path_style };
  }
  if (scheme === 'gs') return { type: 'gcs', bucket, prefix };
  if (scheme === 'azblob')
    return {
      type: 'azure-blob',
      storage_account_name: settings.take('storage_account'),
      container_name: bucket,
      prefix,
    };
  if (!scheme.startsWith('http'))
    return `Driftline cannot read a ${scheme} backend. Pipe \`pulumi stack export\` into \`driftline check --state -\`.`;
  const url = `${scheme}://${location.replace(/^app\./, 'api.').replace(/\/$/, '')}`;
  return { type: 'pulumi-cloud', url: url === 'https://api.pulumi.com' ? undefined : url };
}

function under(folder: string, path: string): string {
  return /^([/~]|\w:)/.test(path) ? path : posix.join(folder, path);
}
