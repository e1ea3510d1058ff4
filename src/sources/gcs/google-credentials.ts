import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { auth } from '@googleapis/storage';
import { z } from 'zod';
import { isLoopback } from '../../core/base-url.ts';
import { Failure } from '../../core/failure.ts';
import { homeFolder, variable } from '../object-store/environment.ts';
import { metadataNotAllowed, signInFailure } from '../object-store/service-failure.ts';
import type { SourceContext } from '../source.ts';
import type { GcsSettings } from './settings.ts';

const READ_ONLY = 'https://www.googleapis.com/auth/devstorage.read_only';
/** Exchanging one token for another takes no narrower scope. */
const CLOUD_PLATFORM = 'https://www.googleapis.com/auth/cloud-platform';

const CredentialSource = z.looseObject({ url: z.url().optional(), environment_id: z.string().optional() }).optional();
const CredentialsFile = z.looseObject({
  type: z.string(),
  credential_source: CredentialSource,
  source_credentials: z.looseObject({ credential_source: CredentialSource }).optional(),
});
type CredentialsFile = z.infer<typeof CredentialsFile>;

/** Gives the headers that sign a request, renewing the token when it is due. */
export type Authorize = () => Promise<Record<string, string>>;

/** The first credentials that are set up. The SDK's own search asks the metadata address, also for a project. */
export async function googleCredentials(settings: GcsSettings, context: SourceContext): Promise<Authorize> {
  if (settings.access_token) return withToken(context.reveal(settings.access_token));
  if (settings.credentials) return withFile(context.reveal(settings.credentials), settings);

  const token = variable(context, 'GOOGLE_OAUTH_ACCESS_TOKEN');
  if (token) return withToken(token);

  const file =
    variable(context, 'GOOGLE_BACKEND_CREDENTIALS', 'GOOGLE_CREDENTIALS', 'GOOGLE_APPLICATION_CREDENTIALS') ??
    gcloudFile(context);
  if (file) return withFile(file, settings);

  if (settings.instance_credentials) {
    return withClient(new auth.Compute(), "this machine's service account", 'Check that it has one.');
  }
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

function withToken(token: string): Authorize {
  return async () => ({ authorization: `Bearer ${token}` });
}

/** As in Terraform, the text is either the JSON or the path of it. */
async function withFile(pathOrJson: string, { instance_credentials }: GcsSettings): Promise<Authorize> {
  try {
    const text = pathOrJson.trimStart().startsWith('{') ? pathOrJson : await readFile(pathOrJson, 'utf8');
    const file = CredentialsFile.parse(JSON.parse(text.trim()));
    if (!instance_credentials && asksMetadata(file)) throw metadataNotAllowed('The Google credentials file');
    const scopes = file.type === 'service_account' ? READ_ONLY : CLOUD_PLATFORM;
    const client = new auth.GoogleAuth({ scopes }).fromJSON(file as { type: string });
    return withClient(client, 'the Google credentials', 'Renew the key, or run gcloud auth application-default login.');
  } catch (error) {
    return signInFailure(
      'the Google credentials',
      'Check that the file exists and is the JSON that Google gave.',
    )(error);
  }
}

/** Federation from AWS or Azure gets its first token from that cloud's metadata address, which is plain http. */
function asksMetadata(file: CredentialsFile): boolean {
  const { url, environment_id } = file.credential_source ?? file.source_credentials?.credential_source ?? {};
  if (environment_id) return true;
  const address = url === undefined ? undefined : new URL(url);
  return address?.protocol === 'http:' && !isLoopback(address.hostname);
}

function withClient(client: { getRequestHeaders(): Promise<Headers> }, how: string, nextStep: string): Authorize {
  return async () => Object.fromEntries(await client.getRequestHeaders().catch(signInFailure(how, nextStep)));
}
