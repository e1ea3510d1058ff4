// What state says of who shares what. Each report keeps its own part, and belonging.ts joins them up.
import { z } from 'zod';

/** The services that a shared resource protects or feeds. A hostname may start with `*.`, for one label. */
export const Served = z.object({
  /** Of its own CDN. */
  services: z.array(z.string()).optional(),
  hostnames: z.array(z.string()).optional(),
  /** The names that a DNS record answers for, whichever CDN serves them. */
  dnsNames: z.array(z.string()).optional(),
});
export type Served = z.infer<typeof Served>;

export const Tie = z.object({
  /** The key of the resource that it is about. */
  resource: z.string(),
  serves: Served.optional(),
  /** The ids of shared resources of its own CDN. */
  reliesOn: z.array(z.string()).optional(),
  /** The others go with it, as a zone's records do, so it belongs wherever one of them does. */
  isOwner: z.boolean().optional(),
});
export type Tie = z.infer<typeof Tie>;
