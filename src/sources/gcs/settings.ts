import { z } from 'zod';
import { SecretRef } from '../../core/secrets/secret-ref.ts';

const text = z.string().min(1);

export const GcsSettings = z.strictObject({
  type: z.literal('gcs').describe('States in Google Cloud Storage.'),
  bucket: text.describe('The name of the bucket.'),
  prefix: z
    .string()
    .optional()
    .describe('A folder whose Terraform and Pulumi states are all read. Default: the whole bucket.'),
  endpoint: text.optional().describe('The URL of the server. Default: https://storage.googleapis.com'),
  credentials: SecretRef.optional().describe(
    'The JSON of a service account key or other credentials file. Default: the application default credentials.',
  ),
  access_token: SecretRef.optional().describe('An OAuth access token. Default: GOOGLE_OAUTH_ACCESS_TOKEN.'),
  impersonate_service_account: text
    .optional()
    .describe('The email of a service account to read as. Default: GOOGLE_IMPERSONATE_SERVICE_ACCOUNT.'),
  impersonate_service_account_delegates: z.array(text).optional().describe('The service accounts that lead to it.'),
  iam_credentials_endpoint: text
    .optional()
    .describe('The URL that grants its tokens. Default: https://iamcredentials.googleapis.com'),
  encryption_key: SecretRef.optional().describe('A customer-supplied key, in base64. Default: GOOGLE_ENCRYPTION_KEY.'),
  instance_credentials: z
    .boolean()
    .optional()
    .describe("Allow asking the metadata address for the machine's service account. Default: false."),
});
export type GcsSettings = z.infer<typeof GcsSettings>;
