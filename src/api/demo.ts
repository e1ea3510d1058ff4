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

/** A pull request at the simulated host. */
export const DemoRequest = z.object({
  number: z.number(),
  title: z.string(),
  /** Markdown. */
  description: z.string(),
  status: z.enum(['open', 'merged', 'applied', 'closed']),
});
export type DemoRequest = z.infer<typeof DemoRequest>;

/** The tour's last stop. */
export const HotfixView = z.object({
  service: NamedService,
  /** `gone` is any end but an apply of its request, such as being restored. */
  stage: z.enum(['drifted', 'open', 'merged', 'applied', 'gone']),
  /** The number of the request that keeps it. */
  request: z.number().optional(),
});
export type HotfixView = z.infer<typeof HotfixView>;

/** `GET /api/demo`, and the answer to `POST /api/demo/reset`. */
export const DemoView = z.object({
  /** Changes with each reset. */
  run: z.string(),
  incidents: z.array(IncidentView),
  hotfix: HotfixView,
  /** Newest first. */
  requests: z.array(DemoRequest),
  /** Present while an API is throttled. */
  throttledUntil: z.number().optional(),
});
export type DemoView = z.infer<typeof DemoView>;

export const CauseName = z.enum(['deactivate', 'change-weight', 'drop-rules', 'refresh-state', 'throttle']);
export type CauseName = z.infer<typeof CauseName>;

/** `POST /api/demo/causes` */
export const CauseRequest = z.object({ cause: CauseName });
export type CauseRequest = z.infer<typeof CauseRequest>;

/** `POST /api/demo/repository`: what a reviewer does at the host, and what the pipeline does afterwards. */
export const RepositoryAction = z.union([
  z.object({ action: z.enum(['merge', 'close']), request: z.number() }),
  z.object({ action: z.literal('apply') }),
]);
export type RepositoryAction = z.infer<typeof RepositoryAction>;

export const CauseView = z.object({
  /** What was done, or why nothing was. */
  message: z.string(),
  /** Where it shows, already scanned. Absent when nothing was done. */
  service: NamedService.optional(),
});
export type CauseView = z.infer<typeof CauseView>;
