import { z } from 'zod';
import { SecretRef } from '../../core/secrets/secret-ref.ts';

export const HcpSettings = z
  .strictObject({
    type: z.literal('hcp').describe('The kind of source.'),
    url: z.string().min(1).optional().describe('The API host, as a URL. Default: https://app.terraform.io.'),
    organization: z.string().min(1).describe("The organization's name."),
    workspaces: z
      .array(z.string().min(1))
      .min(1)
      .optional()
      .describe('Globs of the workspace names to read. Default: all.'),
    tags: z
      .array(z.string().min(1))
      .optional()
      .describe('Read only workspaces that have all of these tags, each a name or key=value.'),
    token: SecretRef.optional().describe(
      'Where the API token is. Default: TF_TOKEN_<host>, TFE_TOKEN, then what `terraform login` saved.',
    ),
  })
  .describe('The workspaces of an organization in HCP Terraform or Terraform Enterprise.');
export type HcpSettings = z.infer<typeof HcpSettings>;
