import { parseBaseUrl } from '../../core/base-url.ts';
import { Failure } from '../../core/failure.ts';

export const HOSTS = ['github', 'gitlab', 'gitea'] as const;
export type HostName = (typeof HOSTS)[number];

const PUBLIC_HOSTS = new Map<string, HostName>([
  ['github.com', 'github'],
  ['gitlab.com', 'gitlab'],
  ['gitea.com', 'gitea'],
  ['codeberg.org', 'gitea'],
]);

/** Where a repository is, as it is configured. */
export interface Place {
  host: HostName;
  /** Its page, or its https clone URL. */
  url: string;
  /** Only where `url` does not tell: for a GitLab under a sub-path, or an API at another address. */
  api?: string;
}

export interface Address {
  /** The repository's page. */
  web: string;
  api: string;
  /** Its owner, or its groups, and then its name. */
  path: string[];
}

/** Only a public service can be told by its address. */
export function hostOf(url: string): HostName | undefined {
  return URL.canParse(url) ? PUBLIC_HOSTS.get(new URL(url).hostname) : undefined;
}

export function addressOf({ host, url, api: given }: Place): Address {
  const web = parseBaseUrl(url, "The repository's address").replace(/\.git$/, '');
  const { origin, pathname } = new URL(web);
  const parts = pathname.split('/').slice(1);
  const api = given === undefined ? undefined : parseBaseUrl(given, "The address of the repository's API");
  // GitLab's groups nest, so only the API's address tells a sub-path from a group.
  const site = host === 'gitlab' ? subPathOf(api, web) : parts.slice(0, -2);
  const path = parts.slice(site.length);
  const isPage = host === 'github' ? site.length > 0 : path.includes('-');
  if (path.length < 2 || isPage || !path.every((part) => /^[\w.+-]+$/.test(part)))
    throw new Failure("The repository's address must end with its owner and name, as in https://github.com/acme/edge.");
  return { web, path, api: api ?? usualApi(host, [origin, ...site].join('/')) };
}

function subPathOf(api: string | undefined, web: string): string[] {
  const site = api?.replace(/\/api\/v4$/, '');
  return site && web.startsWith(`${site}/`) ? new URL(site).pathname.split('/').filter(Boolean) : [];
}

function usualApi(host: HostName, site: string): string {
  if (host !== 'github') return `${site}/api/${host === 'gitlab' ? 'v4' : 'v1'}`;
  const { hostname } = new URL(site);
  return hostname === 'github.com' || hostname.endsWith('.ghe.com') ? `https://api.${hostname}` : `${site}/api/v3`;
}
