import { z } from 'zod';
import { SecretRef } from '../../core/secrets/secret-ref.ts';

export const GitlabSettings = z
  .strictObject({
    type: z.literal('gitlab').describe('The kind of source.'),
    url: z.string().min(1).optional().describe('The GitLab instance. Default: https://gitlab.com.'),
    project: z
      .union([z.string().min(1), z.int().positive()])
      .describe("The project's full path, such as platform/edge, or its numeric id."),
    states: z.array(z.string().min(1)).min(1).optional().describe('Globs of the state names to read. Default: all.'),
    token: SecretRef.optional().describe('Where the access token is. Default: GITLAB_TOKEN.'),
  })
  .describe('The Terraform states that GitLab keeps for one project.');
export type GitlabSettings = z.infer<typeof GitlabSettings>;
