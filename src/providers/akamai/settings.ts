import { Failure } from '../../core/failure.ts';
import type { ConnectionContext, Environment, Provider } from '../provider.ts';
import { type Credentials, readEdgerc, requireAll } from './api/edgerc.ts';

export const SETTINGS: Provider['settings'] = {
  edgerc: {
    kind: 'path',
    picksAccount: true,
    variables: ['AKAMAI_EDGERC'],
    description: 'The credentials file. Default: ~/.edgerc',
  },
  section: {
    kind: 'text',
    picksAccount: true,
    variables: ['AKAMAI_EDGERC_SECTION'],
    description: 'Its section. Default: default',
  },
  repair_section: {
    kind: 'text',
    isPerAccount: true,
    variables: ['DRIFTLINE_AKAMAI_REPAIR_SECTION'],
    description: 'A section whose client may write, which only repairs use.',
  },
  host: { kind: 'secret', variables: ['AKAMAI_HOST'], description: "The API client's host, in place of a file." },
  client_token: {
    kind: 'secret',
    picksAccount: true,
    variables: ['AKAMAI_CLIENT_TOKEN'],
    description: 'Its client token.',
  },
  client_secret: { kind: 'secret', variables: ['AKAMAI_CLIENT_SECRET'], description: 'Its client secret.' },
  access_token: { kind: 'secret', variables: ['AKAMAI_ACCESS_TOKEN'], description: 'Its access token.' },
  account_key: {
    kind: 'text',
    isPerAccount: true,
    variables: ['AKAMAI_ACCOUNT_KEY'],
    description: 'The account switch key.',
  },
  url: {
    kind: 'text',
    variables: ['DRIFTLINE_AKAMAI_URL'],
    description: "Another address for the API, in place of the client's host.",
  },
  budget_share: {
    kind: 'text',
    variables: ['DRIFTLINE_AKAMAI_BUDGET_SHARE'],
    description: "How much of the account's 100 requests a minute to use. Default: 30%",
  },
  rules_lost_share: {
    kind: 'text',
    variables: ['DRIFTLINE_AKAMAI_RULES_LOST_SHARE'],
    description: 'How much of a tree must be gone for akamai/rules-lost. Default: 50%',
  },
};

/** As Akamai's provider finds them: the environment first, then the file. */
export function credentialsOf(
  section: string,
  { environment, readFile }: Pick<ConnectionContext, 'environment' | 'readFile'>,
): Credentials {
  const prefix = section === 'default' ? 'AKAMAI' : `AKAMAI_${section.toUpperCase()}`;
  const variableFor = (key: string): string => `${prefix}_${key.toUpperCase()}`;
  const inEnvironment = (key: string): string | undefined => environment[variableFor(key)]?.trim();
  if (['host', 'client_token', 'client_secret', 'access_token'].some(inEnvironment)) {
    return requireAll(
      inEnvironment,
      (missing) => `Akamai's credentials are incomplete. Set ${missing.map(variableFor).join(' and ')}.`,
    );
  }
  const path = environment.AKAMAI_EDGERC || '~/.edgerc';
  const text = readFile?.(path);
  if (text !== undefined) return readEdgerc(text, section, path);
  throw new Failure(
    `There are no Akamai credentials. Put them in ${path}, or set ${prefix}_HOST, ${prefix}_CLIENT_TOKEN, ${prefix}_CLIENT_SECRET and ${prefix}_ACCESS_TOKEN.`,
  );
}

export function shareIn(environment: Environment, key: 'budget_share' | 'rules_lost_share', usual: number): number {
  const variable = SETTINGS[key]?.variables[0] ?? '';
  const written = environment[variable]?.trim();
  if (!written) return usual;
  const percent = Number(/^(\d+(?:\.\d+)?) ?%$/.exec(written)?.[1]);
  if (!(percent >= 1 && percent <= 100))
    throw new Failure(`${key} (${variable}) must be a percentage from 1% to 100%, such as 30%.`);
  return percent / 100;
}

/** How much of a rule tree must be gone for that to count as lost. */
export function lostShareIn(environment: Environment): number {
  return shareIn(environment, 'rules_lost_share', 0.5);
}
