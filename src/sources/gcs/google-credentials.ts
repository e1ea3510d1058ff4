import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type AuthClient, Compute, GoogleAuth, gaxios, Impersonated, OAuth2Client } from 'google-auth-library';
import { z } from 'zod';
import { isLoopback, parseBaseUrl } from '../../core/base-url.ts';
import { Failure } from '../../core/failure.ts';
import { isObject } from '../../core/value/json.ts';
import { agentFor } from '../../http/node/agents.ts';
import { homeFolder, variable } from '../object-store/environment.ts';
import { metadataNotAllowed, signInFailure } from '../object-store/service-failure.ts';
import type { SourceContext } from '../source.ts';
import type { GcsSettings } from './settings.ts';

const READ_ONLY = 'https://www.googleapis.com/auth/devstorage.read_only';
/** Exchanging one token for another takes no narrower scope. */
const CLOUD_PLATFORM = 'https://www.googleapis.com/auth/cloud-platform';

const NETWORK = { transporterOptions: { agent: agentFor } };
// The metadata client takes no options, and would send its requests to the proxy.
gaxios.instance.defaults.agent = agentFor;

const CredentialSource = z.looseObject({ url: z.url().optional(), environment_id: z.string().optional() }).optional();
const Account = z.looseObject({ type: z.string(), credential_source: CredentialSource });
type Account = z.infer<typeof Account>;
const CredentialsFile = Account.extend({
  source_credentials: Account.optional(),
  service_account_impersonation_url: z.url().optional(),
  delegates: z.array(z.string()).optional(),
  quota_project_id: z.string().optional(),
});
type CredentialsFile = z.infer<typeof CredentialsFile>;

/** Gives the headers that sign a request, renewing the token when it is due. */
export type Authorize = () => Promise<Record<string, string>>;

interface Identity {
  client: AuthClient;
  /** For `catch`, when it gives no token. */
  fail(error: unknown): never;
}

export async function googleCredentials(settings: GcsSettings, context: SourceContext): Promise<Authorize> {
  const { iam_credentials_endpoint: url, impersonate_service_account_delegates: delegates } = settings;
  const account =
    settings.impersonate_service_account ??
    variable(context, 'GOOGLE_BACKEND_IMPERSONATE_SERVICE_ACCOUNT', 'GOOGLE_IMPERSONATE_SERVICE_ACCOUNT');
  const first = await firstIdentity(settings, context, account ? CLOUD_PLATFORM : READ_ONLY);
  if (!account) return () => headersOf(first);

  const endpoint = url && parseBaseUrl(url, 'iam_credentials_endpoint');
  const client = impersonate(first.client, { account, delegates, endpoint, scope: READ_ONLY });
  const fail = signInFailure(
    'the impersonated service account',
    'Check its name, and that the first credentials have the role Service Account Token Creator on it.',
  );
  // The first credentials are asked on their own, so that their failure is not taken for the account's.
  return () => headersOf(first).then(() => headersOf({ client, fail }));
}

async function headersOf({ client, fail }: Identity): ReturnType<Authorize> {
  return Object.fromEntries(await client.getRequestHeaders().catch(fail));
}

/** The first credentials that are set up. The SDK's own search asks the metadata address, also for a project. */
async function firstIdentity(settings: GcsSettings, context: SourceContext, scope: string): Promise<Identity> {
  if (settings.access_token) return withToken(context.reveal(settings.access_token));
  if (settings.credentials) return withFile(context.reveal(settings.credentials), settings, scope);

  const token = variable(context, 'GOOGLE_OAUTH_ACCESS_TOKEN');
  if (token) return withToken(token);

  const file =
    variable(context, 'GOOGLE_BACKEND_CREDENTIALS', 'GOOGLE_CREDENTIALS', 'GOOGLE_APPLICATION_CREDENTIALS') ??
    gcloudFile(context);
  if (file) return withFile(file, settings, scope);

  if (settings.instance_credentials)
    return {
      client: new Compute(NETWORK),
      fail: signInFailure("this machine's service account", 'Check that it has one.'),
    };
  throw new Failure(
    'No Google credentials were found. Run gcloud auth application-default login, set GOOGLE_APPLICATION_CREDENTIALS, or set instance_credentials: true on a machine that has a service account.',
  );
}

function gcloudFile(context: SourceContext): string | undefined {
  const settingsFolder = variable(context, 'APPDATA') ?? join(homeFolder(context), '.config');
  const folder = variable(context, 'CLOUDSDK_CONFIG') ?? join(settingsFolder, 'gcloud');
  const path = join(folder, 'application_default_credentials.json');
  return existsSync(path) ? path : undefined;
}

function withToken(access_token: string): Identity {
  const client = new OAuth2Client({ ...NETWORK, credentials: { access_token } });
  return { client, fail: signInFailure('the Google access token', 'Copy it again, on its own.') };
}

/** As in Terraform, the text is either the JSON or the path of it. */
async function withFile(pathOrJson: string, { instance_credentials }: GcsSettings, scope: string): Promise<Identity> {
  try {
    const text = pathOrJson.trimStart().startsWith('{') ? pathOrJson : await readFile(pathOrJson, 'utf8');
    const file = CredentialsFile.parse(JSON.parse(text.trim()));
    if (!instance_credentials && asksMetadata(file)) throw metadataNotAllowed('The Google credentials file');
    const fail = signInFailure(
      'the Google credentials',
      'Renew the key, or run gcloud auth application-default login.',
    );
    return { client: clientOf(file, scope), fail };
  } catch (error) {
    return signInFailure(
      'the Google credentials',
      'Check that the file exists and is the JSON that Google gave.',
    )(error);
  }
}

function clientOf(file: CredentialsFile, scope: string): AuthClient {
  const { type, source_credentials, service_account_impersonation_url: url = '', delegates } = file;
  if (type !== 'impersonated_service_account' || !source_credentials) return accountClient(file, scope);
  // The SDK reads this kind of file too, but drops the options that lead through the proxy.
  const account = /([^/]+):generateAccessToken$/.exec(url)?.[1] ?? '';
  const endpoint = parseBaseUrl(new URL(url).origin, 'service_account_impersonation_url');
  const client = impersonate(accountClient(source_credentials, CLOUD_PLATFORM), {
    account,
    delegates,
    endpoint,
    scope,
  });
  client.quotaProjectId = file.quota_project_id;
  return client;
}

function accountClient(account: Account, scope: string): AuthClient {
  const scopes = account.type === 'service_account' ? scope : CLOUD_PLATFORM;
  const client = new GoogleAuth({ scopes }).fromJSON(account as { type: string }, { ...NETWORK });
  // Federation makes a client of its own for the token exchange, and passes it no options.
  const exchange: unknown = Reflect.get(client, 'stsCredential');
  if (isObject(exchange)) Object.assign(exchange, { transporter: client.transporter });
  return client;
}

function impersonate(
  sourceClient: AuthClient,
  {
    account,
    delegates = [],
    endpoint,
    scope,
  }: { account: string; delegates?: string[]; endpoint?: string; scope: string },
): AuthClient {
  return new Impersonated({
    sourceClient,
    targetPrincipal: account,
    targetScopes: [scope],
    delegates: delegates.map((name) => (name.includes('/') ? name : `projects/-/serviceAccounts/${name}`)),
    endpoint,
  });
}

/** Federation from AWS or Azure gets its first token from that cloud's metadata address, which is plain http. */
function asksMetadata(file: CredentialsFile): boolean {
  const { url, environment_id } = file.credential_source ?? file.source_credentials?.credential_source ?? {};
  if (environment_id) return true;
  const address = url === undefined ? undefined : new URL(url);
  return address?.protocol === 'http:' && !isLoopback(address.hostname);
}
