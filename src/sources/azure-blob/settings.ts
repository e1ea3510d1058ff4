import { z } from 'zod';
import { SecretRef } from '../../core/secrets/secret-ref.ts';

const text = z.string().min(1);

export const AzureBlobSettings = z
  .strictObject({
    type: z.literal('azure-blob').describe('States in Azure Blob Storage.'),
    // It becomes part of the host name that credentials are sent to.
    storage_account_name: z
      .string()
      .regex(/^[a-z0-9]{3,24}$/, 'must be 3 to 24 lower-case letters and digits')
      .describe('The name of the storage account.'),
    container_name: text.describe('The name of the container.'),
    key: text.optional().describe('The blob of one Terraform state. Its other workspaces are read too.'),
    prefix: z
      .string()
      .optional()
      .describe(
        'Instead of key: a folder whose Terraform and Pulumi states are all read. Default: the whole container.',
      ),
    endpoint: text.optional().describe("The account's blob URL. Default: https://ACCOUNT.blob.core.windows.net"),
    access_key: SecretRef.optional().describe("The account's access key. Default: ARM_ACCESS_KEY."),
    sas_token: SecretRef.optional().describe('A SAS that may read and list. Default: ARM_SAS_TOKEN.'),
    tenant_id: text.optional().describe('The Entra tenant. Default: ARM_TENANT_ID or AZURE_TENANT_ID.'),
    client_id: text
      .optional()
      .describe('The application or managed identity. Default: ARM_CLIENT_ID or AZURE_CLIENT_ID.'),
    client_secret: SecretRef.optional().describe(
      "The application's secret. Default: ARM_CLIENT_SECRET or AZURE_CLIENT_SECRET.",
    ),
    instance_credentials: z
      .boolean()
      .optional()
      .describe('Allow asking the metadata address for a managed identity. Default: false.'),
  })
  .refine(({ key, prefix }) => key === undefined || prefix === undefined, {
    path: ['prefix'],
    error: 'cannot be used with key. Keep key for one state and its workspaces, or prefix for a whole folder',
  });
export type AzureBlobSettings = z.infer<typeof AzureBlobSettings>;
