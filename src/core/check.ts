import { z } from 'zod';

/** One line of a diagnosis. A `warning` works with less than it could; its message says what is missing. */
export const Check = z.object({ status: z.enum(['ok', 'warning', 'failed']), message: z.string() });
export type Check = z.infer<typeof Check>;
