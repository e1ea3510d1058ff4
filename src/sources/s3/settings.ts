import { z } from 'zod';
import { SecretRef } from '../../core/secret-ref.ts';

const text = z.string().min(1);

export const S3Settings = z
  .strictObject({
    type: z.literal('s3').describe('States in Amazon S3, or in a server that speaks its protocol.'),
    bucket: text.describe('The name of the bucket.'),
    key: text.optional().describe('The key of one Terraform state. Its other workspaces are read too.'),
    workspace_key_prefix: z.string().optional().describe('The folder of the other workspaces. Default: env:'),
    workspaces: z.boolean().optional().describe('Look for workspaces other than the default one. Default: true.'),
    prefix: z
      .string()
      .optional()
      .describe('Instead of key: a folder whose Terraform and Pulumi states are all read. Default: the whole bucket.'),
    region: text.optional().describe("The bucket's region. Default: AWS_REGION, the profile's, or us-east-1."),
    endpoint: text.optional().describe('The URL of a server other than Amazon S3.'),
    use_path_style: z
      .boolean()
      .optional()
      .describe('Put the bucket in the path, not in the host name. Default: true with an endpoint.'),
    use_lockfile: z.boolean().optional().describe('Terraform locks with a .tflock object, so none means not locked.'),
    dynamodb_table: text.optional().describe('The DynamoDB table in which Terraform locks.'),
    dynamodb_endpoint: text.optional().describe('The URL of a server other than Amazon DynamoDB.'),
    profile: text.optional().describe('A profile in the shared AWS files. Default: AWS_PROFILE, or default.'),
    access_key: SecretRef.optional().describe('An access key id, used with secret_key before any other credentials.'),
    secret_key: SecretRef.optional().describe('The secret of access_key.'),
    token: SecretRef.optional().describe('The session token of a temporary access_key.'),
    instance_credentials: z
      .boolean()
      .optional()
      .describe('Allow asking the EC2, ECS or EKS metadata address for credentials. Default: false.'),
  })
  .refine(({ key, prefix }) => key === undefined || prefix === undefined, {
    path: ['prefix'],
    error: 'cannot be used with key. Keep key for one state and its workspaces, or prefix for a whole folder',
  })
  .refine(({ access_key, secret_key }) => !access_key === !secret_key, {
    path: ['secret_key'],
    error: 'and access_key go together. Set both, or neither',
  });
export type S3Settings = z.infer<typeof S3Settings>;
