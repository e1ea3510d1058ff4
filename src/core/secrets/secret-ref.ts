import { z } from 'zod';

/** Configuration says where a secret is, and never holds one. */
export const SecretRef = z
  .union([z.strictObject({ env: z.string().regex(/^[A-Za-z_]\w*$/) }), z.strictObject({ file: z.string().min(1) })], {
    error:
      'must say where the secret is, as { env: VARIABLE } or { file: PATH }. A secret itself does not belong in this file',
  })
  .meta({ id: 'secret', description: 'Where a secret is: an environment variable, or a file.' });
export type SecretRef = z.infer<typeof SecretRef>;
