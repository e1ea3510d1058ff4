import { z } from 'zod';
import { SecretRef } from '../../core/secrets/secret-ref.ts';
import { Duration } from './duration.ts';

const Text = z.string().min(1);

const everyChannel = {
  name: Text.optional().describe('What the dashboard calls it. Default: its type.'),
  severity: z
    .enum(['critical', 'high', 'medium', 'low'])
    .optional()
    .describe('The least severity that it hears of. Default: critical for PagerDuty, and otherwise medium.'),
  labels: z.array(Text).min(1).optional().describe('Only services with a label that matches one of these globs.'),
  unknown: z
    .boolean()
    .optional()
    .describe('Whether it hears of what is unknown for too long. Default: true, except for PagerDuty.'),
  values: z.boolean().optional().describe('Let messages carry values, though never secret ones. Default: false.'),
};

const ChannelEntry = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('slack'),
    url: SecretRef.describe("Where the incoming webhook's URL is."),
    ...everyChannel,
  }),
  z.strictObject({
    type: z.literal('teams'),
    url: SecretRef.describe("Where the Workflows webhook's URL is."),
    ...everyChannel,
  }),
  z.strictObject({
    type: z.literal('pagerduty'),
    routing_key: SecretRef.describe('Where the key of an Events API v2 integration is.'),
    events_url: Text.optional().describe('For the EU: https://events.eu.pagerduty.com/v2/enqueue.'),
    ...everyChannel,
  }),
  z.strictObject({
    type: z.literal('webhook'),
    url: SecretRef.describe("Where the receiver's URL is."),
    secret: SecretRef.describe('Where the signing secret is: whsec_, then 24 or more random bytes in base64.'),
    ...everyChannel,
  }),
]);
export type ChannelEntry = z.infer<typeof ChannelEntry>;

export const Notifications = z.strictObject({
  channels: z.array(ChannelEntry).nullish().describe('Who is told.'),
  dashboard_url: Text.optional().describe('Where links lead. Default: the address that Driftline listens on.'),
  unknown_after: Duration.optional().describe('How long something may be unknown before that is news. Default: 10m.'),
  heartbeat: SecretRef.optional().describe('Where the URL is that Driftline calls after each completed scan.'),
});
