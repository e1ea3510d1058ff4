import type { Severity } from '../../core/diff/severity.ts';
import { MINUTE } from '../../core/time/clock.ts';
import { matchesAny } from '../../core/value/glob.ts';

export const DEFAULT_UNKNOWN_AFTER_MS = 10 * MINUTE;

/** Where messages go. All of it is secret, and none of it is stored or shown. */
export type Receiver =
  | { type: 'slack' | 'teams'; url: string }
  | { type: 'pagerduty'; url: string; routingKey: string }
  | { type: 'webhook'; url: string; signingKey: Uint8Array };

interface ChannelSettings {
  name: string;
  receiver: Receiver;
  /** The least severity that it hears of. */
  severity?: Severity;
  /** Globs. Left out, it hears of every service. */
  labels?: readonly string[];
  hearsUnknown?: boolean;
  hasValues?: boolean;
}

export interface NotificationSettings {
  channels: readonly ChannelSettings[];
  /** Where links lead. Asked when a message is sent, since the port is not known before the server listens. */
  dashboardUrl(): string;
  unknownAfterMs?: number;
  heartbeatUrl?: string;
}

export interface Channel extends ChannelSettings {
  severity: Severity;
  hearsUnknown: boolean;
  hasValues: boolean;
  /** It keeps incidents, which wake people and must be closed again. */
  isPager: boolean;
}

export function withDefaults(settings: ChannelSettings): Channel {
  const isPager = settings.receiver.type === 'pagerduty';
  const { severity = isPager ? 'critical' : 'medium', hearsUnknown = !isPager, hasValues = false } = settings;
  return { ...settings, severity, hearsUnknown, hasValues, isPager };
}

export function hearsLabels({ labels: globs }: Channel, labels: readonly string[] = []): boolean {
  return globs === undefined || matchesAny(globs, ...labels);
}
