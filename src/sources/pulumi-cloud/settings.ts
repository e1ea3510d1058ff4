import { z } from 'zod';
import { SecretRef } from '../../core/secrets/secret-ref.ts';

export const PulumiCloudSettings = z
  .strictObject({
    type: z.literal('pulumi-cloud').describe('The kind of source.'),
    url: z.string().min(1).optional().describe("The API's URL. Default: https://api.pulumi.com."),
    organization: z.string().min(1).describe("The organization's name, or the user's for an individual account."),
    project: z.string().min(1).optional().describe('The one project to read. Default: all.'),
    stacks: z
      .array(z.string().min(1))
      .min(1)
      .optional()
      .describe('Globs of the stacks to read, as STACK or PROJECT/STACK. Default: all.'),
    token: SecretRef.optional().describe(
      'Where the access token is. Default: PULUMI_ACCESS_TOKEN, then what `pulumi login` saved.',
    ),
  })
  .describe('The stacks of an organization in Pulumi Cloud.');
export type PulumiCloudSettings = z.infer<typeof PulumiCloudSettings>;
