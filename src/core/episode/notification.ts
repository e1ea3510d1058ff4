import { z } from 'zod';
import { CodeLocation } from '../code/code.ts';
import { ServiceRef } from '../diff/report.ts';
import { Severity } from '../diff/severity.ts';
import { Outcome } from './episode.ts';

export const ChannelType = z.enum(['slack', 'teams', 'pagerduty', 'webhook']);
export type ChannelType = z.infer<typeof ChannelType>;

/** What became of one episode since a channel last heard of it. */
export const Change = z.object({
  episode: z.string(),
  change: z.enum(['opened', 'worse', 'hold-ended', 'resolved']),
  severity: Severity,
  address: z.string(),
  /** It has values only if the channel asks for them. */
  problem: z.string(),
  openedAt: z.number(),
  author: z.string().optional(),
  outcome: z.enum([...Outcome.options, 'standby']).optional(),
  endedBy: z.string().optional(),
  /** Where the code has it, unless it is resolved. */
  location: CodeLocation.optional(),
});
export type Change = z.infer<typeof Change>;

/** One piece of news, before it is put into a channel's format. All its text is plain. */
export const Message = z.object({
  id: z.string(),
  at: z.number(),
  type: z.enum([
    'opened',
    'worse',
    'resolved',
    'hold-ended',
    'unknown',
    'recovered',
    'summary',
    'test',
    'approval-requested',
    'approval-overridden',
    'emergency-sign-in',
  ]),
  /** What it is about, such as `service:KEY`. Messages on one topic arrive in order. */
  topic: z.string(),
  severity: Severity,
  title: z.string(),
  lines: z.array(z.string()),
  /** A path on the dashboard, whose address can change while the message waits. */
  page: z.string(),
  service: ServiceRef.extend({ name: z.string(), labels: z.array(z.string()) }).optional(),
  /** For a shared resource: the services that these changes bear on, up to 1,000. */
  belongsTo: z.array(ServiceRef.extend({ name: z.string(), labels: z.array(z.string()) })).optional(),
  /** All that is open on the service, in one line and as a count, as the fleet has them. */
  summary: z.string().optional(),
  problemCount: z.number().optional(),
  changes: z.array(Change).optional(),
  /** How many of the service's episodes that the channel knows of are still open and not held. */
  stillOpen: z.number().optional(),
});
export type Message = z.infer<typeof Message>;

/** An episode as a channel knows it. */
export const Told = z.object({
  id: z.string(),
  /** The worst that it has been, so that a severity which goes back and forth is news once. */
  severity: Severity,
  hold: z.string().optional(),
  /** Nobody was alerted to it: it has been held from the start, or a pager had it in a summary. */
  isUnannounced: z.boolean().optional(),
  /** It was in the summary after an upgrade, so it is news once it moves. */
  isInherited: z.boolean().optional(),
});
export type Told = z.infer<typeof Told>;

/** What a channel was last told about one topic. */
export const Notice = z.discriminatedUnion('type', [
  z.object({ type: z.literal('summary'), filters: z.string() }),
  z.object({ type: z.literal('service'), service: Message.shape.service.unwrap(), episodes: z.array(Told) }),
  z.object({ type: z.literal('unknown'), name: z.string(), keys: z.array(z.string()) }),
  z.object({ type: z.literal('hold'), id: z.string() }),
]);
export type Notice = z.infer<typeof Notice>;

/** A message on its way to a channel. */
export const Delivery = z.object({
  message: Message,
  /** What a message with values says instead, if one of them may have turned out to be secret. */
  withoutValues: Message.pick({ title: true, lines: true, summary: true, changes: true }).optional(),
  attempts: z.number(),
  /** Why the latest attempt failed. A delivery that has ended with one never arrived. */
  fault: z.string().optional(),
  /** The receiver asked for a pause, so the whole channel waits until this one is due. */
  isThrottled: z.boolean().optional(),
});
export type Delivery = z.infer<typeof Delivery>;
