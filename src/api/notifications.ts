import { z } from 'zod';
import { Severity } from '../core/diff/severity.ts';
import { ChannelType } from '../core/episode/notification.ts';

/** `POST /api/notifications/test` */
export const TestRequest = z.object({ channel: z.string() });
export type TestRequest = z.infer<typeof TestRequest>;

/** A call to a receiver. It arrived unless there is a `fault`. */
export const Attempt = z.object({ at: z.number(), fault: z.string().optional() });
export type Attempt = z.infer<typeof Attempt>;

const Sent = Attempt.extend({ id: z.string(), title: z.string() });

export const ChannelView = z.object({
  name: z.string(),
  type: ChannelType,
  severity: Severity,
  labels: z.array(z.string()).optional(),
  hearsUnknown: z.boolean(),
  hasValues: z.boolean(),
  lastDelivery: Sent.optional(),
  waitingCount: z.number(),
  /** The oldest few. One with no `fault` has not been tried yet. */
  waiting: z.array(Sent.extend({ attempts: z.number(), dueAt: z.number() })),
  /** The latest few that were refused or given up, in the last week. */
  undelivered: z.array(Sent),
});
export type ChannelView = z.infer<typeof ChannelView>;

/** `GET /api/notifications`. It never holds a receiver's URL or key. */
export const NotificationsView = z.object({
  channels: z.array(ChannelView),
  unknownAfterMs: z.number(),
  /** Absent when none is configured. `heldUpBy` names the connections whose scans do not end, or see nothing. */
  heartbeat: z.object({ last: Attempt.optional(), heldUpBy: z.array(z.string()) }).optional(),
});
export type NotificationsView = z.infer<typeof NotificationsView>;
