import { z } from 'zod';
import { Path } from '../core/value/value.ts';

/** `POST /api/services/:provider/:id/unmatched` changes nothing. It answers with the globs that match no field. */
export const Paths = z.object({ paths: z.array(Path.max(200)).max(1000) });
export type Paths = z.infer<typeof Paths>;
