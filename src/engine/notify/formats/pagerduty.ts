// Events API v2. A topic is one alert: triggered while it has something to page for, and resolved when it has not.

import type { Severity } from '../../../core/diff/severity.ts';
import type { Message } from '../../../core/episode/notification.ts';
import { contentHash } from '../../../core/value/json.ts';
import type { ReceiverCall } from '../call.ts';
import { codeLinks, type Envelope, inert, linkText } from './envelope.ts';

const SUMMARY_LIMIT = 1024;
const NAME_LIMIT = 255;

const CHANGE_EVENTS: readonly Message['type'][] = ['summary', 'approval-overridden', 'emergency-sign-in'];

const SEVERITIES: Record<Severity, string> = {
  critical: 'critical',
  high: 'error',
  medium: 'warning',
  low: 'info',
  info: 'info',
};

export function pagerDutyCall(url: string, routingKey: string, { message, link }: Envelope): ReceiverCall {
  const { type, topic, title, lines, at, severity, service } = message;
  const post = (to: string, event: object): ReceiverCall => ({
    url: to,
    body: JSON.stringify({ routing_key: routingKey, ...event }),
  });
  // An Azure id alone can be longer than a dedup key may be.
  const alert = { dedup_key: `driftline-${contentHash(topic)}` };
  if (type === 'resolved' || type === 'recovered') return post(url, { ...alert, event_action: 'resolve' });

  const links = [{ href: link, text: linkText(message) }, ...codeLinks(message)];
  const payload = {
    summary: inert(title, SUMMARY_LIMIT),
    source: inert(service?.name ?? 'Driftline', NAME_LIMIT),
    timestamp: new Date(at).toISOString(),
    custom_details: { details: lines.map((line) => inert(line, SUMMARY_LIMIT)), labels: service?.labels },
  };
  // A change event shows on the service's timeline and wakes nobody.
  if (CHANGE_EVENTS.includes(type)) return post(new URL('change/enqueue', url).href, { payload, links });
  return post(url, {
    ...alert,
    event_action: 'trigger',
    payload: { ...payload, severity: SEVERITIES[severity], group: service?.provider, class: type },
    client: 'Driftline',
    client_url: link,
    links,
  });
}
