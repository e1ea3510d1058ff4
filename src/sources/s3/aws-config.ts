import { join } from 'node:path';
import { fromIni } from '@aws-sdk/credential-provider-ini';
import { fromTokenFile } from '@aws-sdk/credential-provider-web-identity';
import { parseKnownFiles } from '@smithy/shared-ini-file-loader';
import { parseBaseUrl } from '../../core/base-url.ts';
import { Failure } from '../../core/failure.ts';
import { homeFolder, variable } from '../object-store/environment.ts';
import { metadataNotAllowed, signInFailure } from '../object-store/service-failure.ts';
import type { SourceContext } from '../source.ts';
import { type AwsConfig, type Credentials, EVERY_CLIENT } from './aws-client-config.ts';
import { roleOf, type S3Settings } from './settings.ts';

// On Node 20 the SDK tells users about releases later than the pinned one, and only this variable stops it.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

const ENDPOINT_SETTINGS = { S3: 'endpoint', DYNAMODB: 'dynamodb_endpoint', STS: 'sts_endpoint' } as const;

interface SharedFiles {
  paths: { filepath: string; configFilepath: string; ignoreCache: true };
  profiles: Awaited<ReturnType<typeof parseKnownFiles>>;
  selected: string;
}

/** Leaves nothing for the SDK to find out, because its defaults ask the metadata address. */
export async function awsConfig(
  service: 'S3' | 'DYNAMODB',
  settings: S3Settings,
  context: SourceContext,
): Promise<AwsConfig> {
  const files = await sharedFiles(settings, context);
  const profile = files.profiles[files.selected];
  const region =
    settings.region ?? variable(context, 'AWS_REGION', 'AWS_DEFAULT_REGION') ?? profile?.region ?? 'us-east-1';
  const configFor = (name: keyof typeof ENDPOINT_SETTINGS, credentials: Credentials): AwsConfig => {
    const setting = ENDPOINT_SETTINGS[name];
    const url =
      settings[setting] ?? variable(context, `AWS_ENDPOINT_URL_${name}`, 'AWS_ENDPOINT_URL') ?? profile?.endpoint_url;
    const endpoint = url && parseBaseUrl(url, setting);
    return { ...EVERY_CLIENT, region, endpoint, credentials, ignoreConfiguredEndpointUrls: true };
  };

  const first = await credentialsOf(settings, context, files, region);
  const role = roleOf(settings);
  if (!role) return configFor(service, first);
  const { assumedRole } = await import('./assume-role.ts');
  return configFor(service, assumedRole(role, configFor('STS', first)));
}

async function sharedFiles(settings: S3Settings, context: SourceContext): Promise<SharedFiles> {
  const folder = join(homeFolder(context), '.aws');
  const paths = {
    filepath: variable(context, 'AWS_SHARED_CREDENTIALS_FILE') ?? join(folder, 'credentials'),
    configFilepath: variable(context, 'AWS_CONFIG_FILE') ?? join(folder, 'config'),
    ignoreCache: true,
  } as const;
  const selected = settings.profile ?? variable(context, 'AWS_PROFILE') ?? 'default';
  return { paths, profiles: await parseKnownFiles(paths), selected };
}

/** The first that is set up is used. When it fails, no other identity is tried in its place. */
async function credentialsOf(
  settings: S3Settings,
  context: SourceContext,
  files: SharedFiles,
  region: string,
): Promise<Credentials> {
  const { access_key, secret_key, token } = settings;
  if (access_key && secret_key) {
    return async () => ({
      accessKeyId: context.reveal(access_key),
      secretAccessKey: context.reveal(secret_key),
      sessionToken: token && context.reveal(token),
    });
  }
  if (settings.profile) return fromProfile(settings, context, files);

  const accessKeyId = variable(context, 'AWS_ACCESS_KEY_ID');
  const secretAccessKey = variable(context, 'AWS_SECRET_ACCESS_KEY');
  if (accessKeyId && secretAccessKey) {
    return async () => ({ accessKeyId, secretAccessKey, sessionToken: variable(context, 'AWS_SESSION_TOKEN') });
  }

  const webIdentityTokenFile = variable(context, 'AWS_WEB_IDENTITY_TOKEN_FILE');
  const roleArn = variable(context, 'AWS_ROLE_ARN');
  if (webIdentityTokenFile && roleArn) {
    const assume = fromTokenFile({ webIdentityTokenFile, roleArn, clientConfig: { ...EVERY_CLIENT, region } });
    return () =>
      assume().catch(signInFailure('the web identity token', "Check the token and the role's trust policy."));
  }

  if (files.selected !== 'default' || hasCredentials(files)) return fromProfile(settings, context, files);
  if (settings.instance_credentials) return fromInstance(context);
  throw new Failure(
    'No AWS credentials were found. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, name a profile, or set instance_credentials: true on a machine that has a role.',
  );
}

/** A default profile often holds only a region. */
function hasCredentials({ profiles, selected }: SharedFiles): boolean {
  const signIn = /^(aws_access_key_id|role_arn|credential_process|sso_session|sso_start_url|login_session)$/;
  return Object.keys(profiles[selected] ?? {}).some((key) => signIn.test(key));
}

function fromProfile(settings: S3Settings, context: SourceContext, files: SharedFiles): Credentials {
  const { paths, profiles, selected } = files;
  const name = `the AWS profile "${selected}"`;
  if (!profiles[selected])
    throw new Failure(`The shared files do not have ${name}. Check the name, or run aws configure.`);
  const asker = settings.instance_credentials ? undefined : metadataAsker(context, files);
  if (asker) throw metadataNotAllowed(`With ${asker}, ${name}`);

  const resolve = fromIni({ ...paths, profile: selected, clientConfig: EVERY_CLIENT });
  return () => resolve().catch(signInFailure(name, 'Check the profile. If it uses SSO, run aws sso login.'));
}

function metadataAsker(context: SourceContext, { profiles, selected }: SharedFiles): string | undefined {
  const chain = new Set([selected]);
  for (const name of chain) {
    const { credential_source, source_profile } = profiles[name] ?? {};
    if (credential_source && credential_source !== 'Environment') return 'its credential_source';
    if (source_profile) chain.add(source_profile);
  }
  // Some clients that the SDK makes for signing in read this mode for themselves, and probe for the region.
  const { aws_access_key_id, role_arn } = profiles[selected] ?? {};
  const modes = [selected, variable(context, 'AWS_PROFILE') ?? 'default'].map(
    (name) => variable(context, 'AWS_DEFAULTS_MODE') ?? profiles[name]?.defaults_mode,
  );
  const signsIn = role_arn || !aws_access_key_id;
  return signsIn && modes.some((mode) => mode?.toLowerCase() === 'auto') ? 'the defaults mode "auto"' : undefined;
}

async function fromInstance(context: SourceContext): Promise<Credentials> {
  const awsContainerCredentialsRelativeUri = variable(context, 'AWS_CONTAINER_CREDENTIALS_RELATIVE_URI');
  const awsContainerCredentialsFullUri = variable(context, 'AWS_CONTAINER_CREDENTIALS_FULL_URI');
  const resolve =
    awsContainerCredentialsRelativeUri || awsContainerCredentialsFullUri
      ? (await import('@aws-sdk/credential-provider-http')).fromHttp({
          awsContainerCredentialsRelativeUri,
          awsContainerCredentialsFullUri,
        })
      : (await import('@smithy/credential-provider-imds')).fromInstanceMetadata();
  return () => resolve().catch(signInFailure("this machine's role", 'Check that it has one.'));
}
