import {
  AzureCliCredential,
  ClientCertificateCredential,
  ClientSecretCredential,
  ManagedIdentityCredential,
  type TokenCredential,
  type TokenCredentialOptions,
  WorkloadIdentityCredential,
} from '@azure/identity';
import { variable } from '../object-store/environment.ts';
import { metadataNotAllowed, signInFailure } from '../object-store/service-failure.ts';
import type { SourceContext } from '../source.ts';
import { proxyOptions, SignInClient } from './azure-network.ts';
import type { AzureBlobSettings } from './settings.ts';

/** What is given takes the place of the environment's variables. */
export interface EntraOptions extends Pick<SourceContext, 'environment'> {
  tenantId?: string;
  clientId?: string;
  secret?(): string;
  authority?: string;
  allowsManagedIdentity?: boolean;
  /** What to do when nothing is set up and the Azure CLI has no login. */
  withoutCli: string;
}

export function entraCredential(settings: AzureBlobSettings, context: SourceContext): TokenCredential {
  const { tenant_id, client_id, client_secret, instance_credentials } = settings;
  return entraIdentity({
    environment: context.environment,
    tenantId: tenant_id,
    clientId: client_id,
    secret: client_secret && (() => context.reveal(client_secret)),
    authority: variable(context, 'AZURE_AUTHORITY_HOST'),
    allowsManagedIdentity: instance_credentials,
    withoutCli:
      'Run az login, or set ARM_ACCESS_KEY, ARM_SAS_TOKEN, or ARM_TENANT_ID, ARM_CLIENT_ID and ARM_CLIENT_SECRET. For a managed identity, set instance_credentials: true.',
  });
}

/** The first Entra identity that is set up. `DefaultAzureCredential` would ask the metadata address unbidden. */
export function entraIdentity(options: EntraOptions): TokenCredential {
  const tenantId = options.tenantId ?? variable(options, 'ARM_TENANT_ID', 'AZURE_TENANT_ID');
  const clientId = options.clientId ?? variable(options, 'ARM_CLIENT_ID', 'AZURE_CLIENT_ID');
  const httpClient = new SignInClient();
  const network = { httpClient, proxyOptions };
  const explained = (credential: TokenCredential, how: string, nextStep: string): TokenCredential => ({
    getToken: (...request) =>
      credential
        .getToken(...request)
        .catch((error) => signInFailure(how, nextStep)(httpClient.connectionError ?? error)),
  });
  const application = tenantId && clientId && applicationCredential(tenantId, clientId, options, network);

  if (application) {
    const region = variable(options, 'AZURE_REGIONAL_AUTHORITY_NAME', 'MSAL_FORCE_REGION');
    if (region?.includes('Auto') && !options.allowsManagedIdentity)
      throw metadataNotAllowed('Finding the Azure region');
    return explained(application, 'the Entra application', 'Check its tenant, its id and its secret or token.');
  }
  if (options.allowsManagedIdentity) {
    return explained(
      new ManagedIdentityCredential({ clientId, ...network }),
      'a managed identity',
      'Check that this machine has one.',
    );
  }
  return explained(new AzureCliCredential({ tenantId }), 'the Azure CLI', options.withoutCli);
}

function applicationCredential(
  tenantId: string,
  clientId: string,
  options: EntraOptions,
  network: TokenCredentialOptions,
): TokenCredential | undefined {
  // Discovery asks the public cloud about the authority, and a sovereign network may not reach it.
  const cloud = {
    ...network,
    ...(options.authority && { authorityHost: options.authority, disableInstanceDiscovery: true }),
  };
  const secret = options.secret?.() ?? variable(options, 'ARM_CLIENT_SECRET', 'AZURE_CLIENT_SECRET');
  if (secret) return new ClientSecretCredential(tenantId, clientId, secret, cloud);

  const certificatePath = variable(options, 'AZURE_CLIENT_CERTIFICATE_PATH');
  if (certificatePath) {
    const certificatePassword = variable(options, 'AZURE_CLIENT_CERTIFICATE_PASSWORD');
    return new ClientCertificateCredential(tenantId, clientId, { certificatePath, certificatePassword }, cloud);
  }

  const tokenFilePath = variable(options, 'ARM_OIDC_TOKEN_FILE_PATH', 'AZURE_FEDERATED_TOKEN_FILE');
  return tokenFilePath ? new WorkloadIdentityCredential({ tenantId, clientId, tokenFilePath, ...cloud }) : undefined;
}
