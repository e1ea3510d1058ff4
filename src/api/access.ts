import { z } from 'zod';
import { Credential, Role } from '../core/access.ts';
import { LONGEST_TOKEN_DAYS } from '../core/limits.ts';

/** `POST /api/tokens` */
export const TokenRequest = z.object({
  name: z
    .string()
    .trim()
    .min(1)
    .max(100)
    .regex(/^\P{Cc}*$/u),
  role: Role.exclude(['pipeline']),
  labels: z.array(z.string().trim().min(1).max(200)).min(1).max(50).optional(),
  days: z.number().int().min(1).max(LONGEST_TOKEN_DAYS),
});
export type TokenRequest = z.infer<typeof TokenRequest>;

/** The only time that the secret is shown. */
export const IssuedToken = Credential.extend({ secret: z.string() });
export type IssuedToken = z.infer<typeof IssuedToken>;

/** `GET /api/credentials`: the sessions and tokens that are in force or suspended, newest first. */
export const CredentialsView = z.object({ credentials: z.array(Credential) });
export type CredentialsView = z.infer<typeof CredentialsView>;
