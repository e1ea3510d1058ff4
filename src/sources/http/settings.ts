import { z } from 'zod';
import { SecretRef } from '../../core/secrets/secret-ref.ts';

export const HttpSettings = z
  .strictObject({
    type: z.literal('http').describe('The kind of source.'),
    address: z.string().min(1).describe("The state's URL: the backend's `address`, without credentials."),
    username: z.string().min(1).optional().describe('The user for Basic authentication. Default: TF_HTTP_USERNAME.'),
    password: SecretRef.optional().describe('Where the password is. Default: TF_HTTP_PASSWORD.'),
  })
  .describe("One state behind Terraform's http backend.");
export type HttpSettings = z.infer<typeof HttpSettings>;
