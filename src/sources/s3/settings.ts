import { z } from 'zod';
import { SecretRef } from '../../core/secrets/secret-ref.ts';

const text = z.string().min(1);

const RoleArn = z
  .string()
  .regex(/^arn:[\w-]+:iam:[\w-]*:\w*:role\/[!-~]+$/, 'must look like arn:aws:iam::ACCOUNT:role/NAME');
const SessionName = z.string().regex(/^[\w+=,.@-]{2,64}$/, 'must be 2 to 64 letters, digits or any of _+=,.@-');
const DURATION = /^(?=.)(?:([\d.]+)h)?(?:([\d.]+)m)?(?:([\d.]+)s)?$/;

export function secondsIn(duration: string): number {
  const [, hours = 0, minutes = 0, seconds = 0] = DURATION.exec(duration) ?? [];
  return Math.round((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds));
}

export const AssumeRole = z.strictObject({
  role_arn: RoleArn.describe('The role.'),
  external_id: text.optional().describe("The external id that the role's trust policy asks for."),
  session_name: SessionName.optional().describe('The name of the session in CloudTrail. Default: driftline.'),
  source_identity: text.optional().describe("The source identity that the role's trust policy asks for."),
  duration: z
    .string()
    .refine((given) => secondsIn(given) >= 900 && secondsIn(given) <= 43_200, 'must be from 15m to 12h, such as 1h30m')
    .optional()
    .describe('How long a session lasts before it is renewed. Default: 1h.'),
  policy: text.optional().describe('The JSON of a policy that narrows the session.'),
  policy_arns: z.array(text).optional().describe('Managed policies that narrow the session.'),
  tags: z.record(text, z.string()).optional().describe('Session tags.'),
  transitive_tag_keys: z.array(text).optional().describe('The session tags that pass on to further roles.'),
});
export type AssumeRole = z.infer<typeof AssumeRole>;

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
    assume_role: AssumeRole.optional().describe('A role to assume with those credentials, and to read as.'),
    role_arn: RoleArn.optional().describe("The older spelling of assume_role's role_arn."),
    external_id: text.optional().describe('Goes with role_arn.'),
    session_name: SessionName.optional().describe('Goes with role_arn.'),
    sts_endpoint: text.optional().describe('The URL of the STS that grants the role.'),
    sse_customer_key: SecretRef.optional().describe('The SSE-C key, in base64. Default: AWS_SSE_CUSTOMER_KEY.'),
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
  })
  .refine(({ assume_role, role_arn }) => !assume_role || !role_arn, {
    path: ['role_arn'],
    error: 'cannot be used with assume_role. Keep one of them',
  })
  .refine(({ role_arn, external_id, session_name }) => role_arn || !(external_id || session_name), {
    path: ['role_arn'],
    error: 'is missing beside external_id or session_name. With assume_role, put them inside it',
  });
export type S3Settings = z.infer<typeof S3Settings>;

export function roleOf({ assume_role, role_arn, external_id, session_name }: S3Settings): AssumeRole | undefined {
  return role_arn ? { role_arn, external_id, session_name } : assume_role;
}
