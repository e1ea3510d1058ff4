// Only `serve` notifies, so only it needs these secrets. It does not start without them: nobody would hear of that.
import { parseBaseUrl } from '../../core/base-url.ts';
import { explain, Failure } from '../../core/failure.ts';
import type { SecretRef } from '../../core/secrets/secret-ref.ts';
import type { NotificationSettings, Receiver } from '../../engine/notify/settings.ts';
import type { Environment } from '../../providers/provider.ts';
import { type ConfigurationFile, revealSecret } from './files.ts';
import type { ChannelEntry } from './notifications-schema.ts';

const PAGERDUTY_EVENTS = 'https://events.pagerduty.com/v2/enqueue';
const SHORTEST_SIGNING_KEY = 24;

type Reveal = (secret: SecretRef, setting: string) => string;

/** With `onFault`, a setting that is wrong is left out, and the rest still hold. It is told the channel's name. */
export function notificationsIn(
  { configuration, folder }: ConfigurationFile,
  environment: Environment,
  ownUrl: () => string,
  onFault?: (channel: string | undefined, message: string) => void,
): NotificationSettings {
  const { channels, dashboard_url, unknown_after, heartbeat } = configuration.notifications ?? {};
  const reveal: Reveal = (secret, setting) => {
    try {
      return revealSecret(secret, folder, environment).trim();
    } catch (error) {
      throw new Failure(`${setting}: ${explain(error)}`);
    }
  };
  const attempt = <T>(read: () => T, channel?: string): T | undefined => {
    try {
      return read();
    } catch (error) {
      if (!onFault) throw error;
      onFault(channel, explain(error));
      return undefined;
    }
  };
  // This drops the query, where a pasted address would have the access token.
  const configured = dashboard_url && attempt(() => parseBaseUrl(dashboard_url, 'notifications.dashboard_url'));
  return {
    channels: (channels ?? []).flatMap((entry, index) => {
      const { name = entry.type, severity, labels, unknown: hearsUnknown, values: hasValues } = entry;
      const receiver = attempt(() => receiverOf(entry, `notifications.channels[${index}]`, reveal), name);
      return receiver ? [{ name, receiver, severity, labels, hearsUnknown, hasValues }] : [];
    }),
    dashboardUrl: () => configured ?? ownUrl(),
    unknownAfterMs: unknown_after,
    heartbeatUrl: heartbeat && attempt(() => secretUrl(heartbeat, 'notifications.heartbeat', reveal)),
  };
}

function receiverOf(entry: ChannelEntry, setting: string, reveal: Reveal): Receiver {
  if (entry.type === 'pagerduty') {
    const routingKey = reveal(entry.routing_key, `${setting}.routing_key`);
    if (!/^\w{32}$/.test(routingKey))
      throw new Failure(`${setting}.routing_key must be the 32 characters of an Events API v2 integration key.`);
    const url = parseBaseUrl(entry.events_url ?? PAGERDUTY_EVENTS, `${setting}.events_url`);
    if (!url.endsWith('/enqueue')) throw new Failure(`${setting}.events_url must end with /v2/enqueue.`);
    return { type: entry.type, url, routingKey };
  }
  const url = secretUrl(entry.url, `${setting}.url`, reveal);
  if (entry.type !== 'webhook') return { type: entry.type, url };
  const encoded = /^(?:whsec_)?([A-Za-z\d+/]+={0,2})$/.exec(reveal(entry.secret, `${setting}.secret`))?.[1];
  const signingKey = Buffer.from(encoded ?? '', 'base64');
  if (signingKey.length < SHORTEST_SIGNING_KEY) {
    throw new Failure(
      `${setting}.secret must be ${SHORTEST_SIGNING_KEY} or more bytes in base64. Make one with: echo "whsec_$(openssl rand -base64 32)"`,
    );
  }
  return { type: entry.type, url, signingKey };
}

/** Whole, since Teams keeps its signature in the query. */
function secretUrl(secret: SecretRef, setting: string, reveal: Reveal): string {
  const url = reveal(secret, setting);
  parseBaseUrl(url, setting);
  return url;
}
