/** Akamai's ids come with or without a prefix such as `prp_`, depending on the API client's settings. */
export function bareId(id: string): string {
  return id.replace(/^[a-z]{3}_/, '');
}

export function withPrefix(prefix: string, id: string | undefined): string {
  return id ? `${prefix}_${bareId(id)}` : '';
}

export const NETWORKS = ['PRODUCTION', 'STAGING'] as const;
export type Network = (typeof NETWORKS)[number];

/** The provider also takes P, PROD, S, STAG and STAGE, in any case. Its default is staging. */
export function networkNamed(name: string): Network {
  return /^p/i.test(name) ? 'PRODUCTION' : 'STAGING';
}

export function inWords(network: Network): string {
  return network.toLowerCase();
}
