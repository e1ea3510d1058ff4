import { Failure } from '../core/failure.ts';
import type { AccessToken, EntraRequest } from '../providers/provider.ts';
import { signInFailure } from '../sources/object-store/service-failure.ts';

const WITHOUT_CLI =
  'Run az login, or set ARM_TENANT_ID, ARM_CLIENT_ID and ARM_CLIENT_SECRET. For a managed identity, give the connection `identity: managed`.';

/** Signs in as the blob source does. The SDK is large, so it is loaded only when a token is wanted. */
export async function entraToken({
  environment,
  scope,
  authority,
  allowsManagedIdentity,
}: EntraRequest): Promise<AccessToken> {
  const { entraIdentity } = await import('../sources/azure-blob/azure-identity.ts');
  const options = { environment, authority, allowsManagedIdentity, withoutCli: WITHOUT_CLI };
  // The SDK checks its arguments as it is constructed, and its message would quote them.
  const granted = await Promise.resolve()
    .then(() => entraIdentity(options).getToken(scope))
    .catch(signInFailure('Entra', 'Check the tenant id and the authority.'));
  if (!granted) throw new Failure(`Entra gave no token. ${WITHOUT_CLI}`);
  return { token: granted.token, expiresAt: granted.expiresOnTimestamp };
}
