import { z } from 'zod';

/** How CDNs differ, as far as the page must know. It never goes by a CDN's name. */
export const Capabilities = z.object({
  /** Its history says who activated or deactivated a version. */
  recordsWhoActivated: z.boolean(),
  /** A step whose intent has these values writes to a staging network, which serves no visitors. */
  stagingIntent: z.record(z.string(), z.string()).optional(),
});
export type Capabilities = z.infer<typeof Capabilities>;
