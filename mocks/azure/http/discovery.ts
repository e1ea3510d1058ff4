/** What Terraform asks for to learn where a cloud's services are. Other values make it assume Azure Stack. */
export function cloudMetadata(origin: string): object {
  return {
    name: 'Simulator',
    resourceManager: `${origin}/`,
    microsoftGraphResourceId: `${origin}/`,
    authentication: { loginEndpoint: origin, audiences: [`${origin}/`], tenant: 'common', identityProvider: 'AAD' },
    suffixes: { keyVaultDns: 'vault.invalid', storage: 'storage.invalid' },
  };
}

/** What Microsoft's sign-in library asks for before it requests a token. */
export function openIdConfiguration(origin: string, tenant: string): object {
  const base = `${origin}/${tenant}`;
  return {
    issuer: `${base}/v2.0`,
    token_endpoint: `${base}/oauth2/v2.0/token`,
    authorization_endpoint: `${base}/oauth2/v2.0/authorize`,
    jwks_uri: `${base}/discovery/v2.0/keys`,
  };
}
