import type { Call } from '../call.ts';
import type { Receiver } from '../settings.ts';
import type { Envelope } from './envelope.ts';
import { pagerDutyCall } from './pagerduty.ts';
import { slackBody } from './slack.ts';
import { teamsBody } from './teams.ts';
import { webhookCall } from './webhook.ts';

export function callFor(receiver: Receiver, envelope: Envelope): Call {
  const { url } = receiver;
  switch (receiver.type) {
    case 'slack':
      return { url, body: JSON.stringify(slackBody(envelope)) };
    case 'teams':
      return { url, body: JSON.stringify(teamsBody(envelope)) };
    case 'pagerduty':
      return pagerDutyCall(url, receiver.routingKey, envelope);
    case 'webhook':
      return webhookCall(url, receiver.signingKey, envelope);
  }
}
