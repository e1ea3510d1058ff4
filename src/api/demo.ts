// The routes under `/api/demo`, which only a demo has.
import { z } from 'zod';
import { ServiceRef } from '../core/diff/report.ts';

const NamedService = ServiceRef.extend({ name: z.string() });

export const IncidentName = z.enum(['switched-off', 'dropped-backend', 'lost-rules', 'open-default-domain']);
export type IncidentName = z.infer<typeof IncidentName>;

export const IncidentView = z.object({
  name: IncidentName,
  service: NamedService,
  /** `closed` is any end but a repair, such as being accepted. */
  status: z.enum(['open', 'repaired', 'closed']),
  /** The words on the button that repairs it now. */
  offer: z.string().optional(),
});
export type IncidentView = z.infer<typeof IncidentView>;

/** `GET /api/demo`, and the answer to `POST /api/demo/reset`. */
export const DemoView = z.object({
  /** Changes with each reset. */
  run: z.string(),
  incidents: z.array(IncidentView),
  /** Present while an API is throttled. */
  throttledUntil: z.number().optional(),
});
export type DemoView = z.infer<typeof DemoView>;

export const CauseName = z.enum(['deactivate', 'change-weight', 'drop-rules', 'refresh-state', 'throttle']);
export type CauseName = z.infer<typeof CauseName>;

/** `POST /api/demo/causes` */
export const CauseRequest = z.object({ cause: CauseName });
export type CauseRequest = z.infer<typeof CauseRequest>;

export const CauseView = z.object({
  /** What was done, or why nothing was. */
  message: z.string(),
  /** Where it shows, already scanned. Absent when nothing was done. */
  service: NamedService.optional(),
});
export type CauseView = z.infer<typeof CauseView>;
