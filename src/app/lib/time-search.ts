// The parts of a URL that name a time. One that makes no sense is dropped.
import { z } from 'zod';
import { Instant } from '../../api/history.ts';
import { RangeQuery } from '../../api/requests.ts';

const Writable = Instant.max(Date.UTC(9999, 0));
const instant = Writable.optional().catch(undefined);
const side = z
  .union([Writable, z.string().regex(/^v\d{1,9}$/)])
  .optional()
  .catch(undefined);

export const RangeSearch = z.object({
  hours: RangeQuery.shape.hours.unwrap().optional().catch(undefined),
  from: instant,
  to: instant,
});

/** One moment of a service, or two moments or versions to compare. */
export const PastSearch = z.object({ at: instant, before: side, after: side });
export type PastSearch = z.infer<typeof PastSearch>;
