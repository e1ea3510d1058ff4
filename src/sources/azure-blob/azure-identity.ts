import {
  AzureCliCredential,
  ClientCertificateCredential,
  ClientSecretCredential,
  ManagedIdentityCredential,
  type TokenCredential,
  WorkloadIdentityCredential,
} from '@azure/identity';
import { variable } from '../object-store/environment.ts';
import { metadataNotAllowed, signInFailure } from '../object-store/service-failure.ts';
import type { SourceContext } from '../source.ts';
import type { AzureBlobSettings } from './settings.ts';

/** The first Entra identity that is set up. `DefaultAzureCredential` would ask the metadata address unbidden. */
export function entraCredential(settings: AzureBlobSettings, context: SourceContext): TokenCredential {
  const tenantId = settings.tenant_id ?? variable(context, 'ARM_TENANT_ID', 'AZURE_TENANT_ID');
  const clientId = settings.client_id ?? variable(context, 'ARM_CLIENT_ID', 'AZURE_CLIENT_ID');
  const application = tenantId && clientId && applicationCredential(tenantId, clientId, settings, context);

  if (application) {
    const region = variable(context, 'AZURE_REGIONAL_AUTHORITY_NAME', 'MSAL_FORCE_REGION');
    if (region?.includes('Auto') && !settings.instance_credentials)
      throw metadataNotAllowed('Finding the Azure region');
    return explained(application, 'the Entra application', 'Check its tenant, its id and its secret or token.');
  }
  if (settings.instance_credentials) {
    return explained(
      new ManagedIdentityCredential({ clientId }),
      'a managed identity',
      'Check that this machine has one.',
    );
  }
  return explained(
    new AzureCliCredential({ tenantId }),
    'the Azure CLI',
    'Run az login, or set ARM_ACCESS_KEY, ARM_SAS_TOKEN, or ARM_TENANT_ID, ARM_CLIENT_ID and ARM_CLIENT_SECRET. For a managed identity, set instance_credentials: true.',
  );
}

function applicationCredential(
  tenantId: string,
  clientId: string,
  { client_secret }: AzureBlobSettings,
  context: SourceContext,
): TokenCredential | undefined {
  const secret = client_secret
    ? context.reveal(client_secret)
    : variable(context, 'ARM_CLIENT_SECRET', 'AZURE_CLIENT_SECRET');
  if (secret) return new ClientSecretCredential(tenantId, clientId, secret);

  const certificatePath = variable(context, 'AZURE_CLIENT_CERTIFICATE_PATH');
  if (certificatePath) {
    const certificatePassword = variable(context, 'AZURE_CLIENT_CERTIFICATE_PASSWORD');
    return new ClientCertificateCredential(tenantId, clientId, { certificatePath, certificatePassword });
  }

  const tokenFilePath = variable(context, 'ARM_OIDC_TOKEN_FILE_PATH', 'AZURE_FEDERATED_TOKEN_FILE');
  return tokenFilePath ? new WorkloadIdentityCredential({ tenantId, clientId, tokenFilePath }) : undefined;
}

function explained(credential: TokenCredential, how: string, nextStep: string): TokenCredential {
  return { getToken: (scopes, options) => credential.getToken(scopes, options).catch(signInFailure(how, nextStep)) };
}
