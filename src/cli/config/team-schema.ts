// The part of driftline.yaml that is for running it as a team.

import { z } from 'zod';
import { Role } from '../../core/access.ts';
import { SecretRef } from '../../core/secrets/secret-ref.ts';
import { Duration } from './duration.ts';

const Text = z.string().min(1);

export const ServerSettings = z.strictObject({
  host: Text.optional().describe('The address to listen on. Default: 127.0.0.1'),
  public_url: Text.optional().describe('Where browsers reach it, with any sub-path. Needed beyond loopback.'),
  trust_proxy: z.boolean().optional().describe("Believe a reverse proxy's X-Forwarded-Host and X-Forwarded-For."),
});

const RoleEntry = z
  .strictObject({
    group: Text.describe('A value of the groups claim.'),
    role: Role.exclude(['pipeline']),
    labels: z
      .array(Text)
      .min(1)
      .optional()
      .describe('Globs of the environment labels that it holds for. Default: all.'),
  })
  .refine(
    ({ role, labels }) => role !== 'admin' || !labels,
    'cannot limit an admin by label, since an admin can issue any token',
  );

export const SignInSettings = z.strictObject({
  issuer: Text.describe("The OpenID provider's URL."),
  client_id: Text,
  client_secret: SecretRef.optional().describe('Where the secret is. Left out, it is a public client.'),
  scopes: z.array(Text).optional().describe('Asked for beside openid. Default: profile and email.'),
  groups_claim: Text.optional().describe('The claim with the groups, or a path with dots. Default: groups'),
  roles: z.array(RoleEntry).min(1).describe('What the members of each group may do.'),
  session: Duration.optional().describe('How long a sign-in lasts. Default: 12h.'),
  emergency_token: SecretRef.optional().describe(
    'Where the token for signing in without the provider is: 32 characters or more.',
  ),
});
export type SignInSettings = z.infer<typeof SignInSettings>;
