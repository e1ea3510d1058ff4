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

/** Shared resources of one kind, by id. `*` is all of them. */
export const Scope = z.object({ kind: z.string(), ids: z.array(z.string()) });
export type Scope = z.infer<typeof Scope>;

export const Tie = z.object({
  /** The key of the resource that it is about. */
  resource: z.string(),
  serves: Served.optional(),
  /** The ids of shared resources of its own CDN. */
  reliesOn: z.array(z.string()).optional(),
  /** The shared resources that rely on it, where it is the one to name them. */
  appliesTo: Scope.optional(),
  /** The others go with it, as a zone's records do, so it belongs wherever one of them does. */
  isOwner: z.boolean().optional(),
});
export type Tie = z.infer<typeof Tie>;
