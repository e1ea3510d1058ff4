import { z } from 'zod';

/** `GET /api/write-access`: the connections that are allowed to repair, but whose credentials the CDN says cannot. */
export const WriteAccessView = z.object({ blocked: z.array(z.object({ connection: z.string(), reason: z.string() })) });
export type WriteAccessView = z.infer<typeof WriteAccessView>;
