import type { Provider } from '../provider.ts';

export const SETTINGS: Provider['settings'] = {
  tenant_id: { kind: 'text', variables: ['ARM_TENANT_ID', 'AZURE_TENANT_ID'], description: 'The Entra tenant.' },
  client_id: {
    kind: 'text',
    picksAccount: true,
    variables: ['ARM_CLIENT_ID', 'AZURE_CLIENT_ID'],
    description: 'The application, or a user-assigned managed identity.',
  },
  client_secret: {
    kind: 'secret',
    picksAccount: true,
    variables: ['ARM_CLIENT_SECRET', 'AZURE_CLIENT_SECRET'],
    description: "The application's secret.",
  },
  federated_token_file: {
    kind: 'path',
    picksAccount: true,
    variables: ['ARM_OIDC_TOKEN_FILE_PATH', 'AZURE_FEDERATED_TOKEN_FILE'],
    description: 'The token of a workload identity, in place of a secret.',
  },
  identity: {
    kind: 'text',
    picksAccount: true,
    variables: ['DRIFTLINE_AZURE_IDENTITY'],
    description: "`managed` allows asking this machine's metadata address for a managed identity.",
  },
  token: {
    kind: 'secret',
    picksAccount: true,
    variables: ['DRIFTLINE_AZURE_TOKEN'],
    description: 'A ready bearer token, in place of signing in.',
  },
  repair_client_id: {
    kind: 'text',
    variables: ['DRIFTLINE_AZURE_REPAIR_CLIENT_ID'],
    description: 'An application that may write, which only repairs use.',
  },
  repair_client_secret: {
    kind: 'secret',
    variables: ['DRIFTLINE_AZURE_REPAIR_CLIENT_SECRET'],
    description: "That application's secret.",
  },
  url: {
    kind: 'text',
    variables: ['DRIFTLINE_AZURE_URL'],
    description: "Resource Manager's address, for a sovereign cloud. Default: https://management.azure.com",
  },
};
