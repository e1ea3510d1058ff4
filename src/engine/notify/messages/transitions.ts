// What one episode's state means to one channel, given what that channel knows of it.

import { isAtLeast } from '../../../core/diff/severity.ts';
import type { Change, Told } from '../../../core/episode/notification.ts';
import type { ServiceState } from '../fleet-state.ts';
import type { Channel } from '../settings.ts';
import { hearsOf } from './affected.ts';

export type OpenEpisode = ServiceState['open'][number];

interface Transition {
  /** What the channel knows afterwards. */
  told?: Told;
  change?: Change['change'];
}

export function passesFilters(channel: Channel, service: ServiceState, { severity, resource }: OpenEpisode): boolean {
  return isAtLeast(severity, channel.severity) && hearsOf(channel, service, resource);
}

export function transitionOf(
  channel: Channel,
  service: ServiceState,
  episode: OpenEpisode,
  before: Told | undefined,
): Transition {
  const { id, severity, hold, isProvisional, isInherited } = episode;
  // A chat that heard of it still hears how it ends. A pager's incident must not outlast its reason.
  if (!passesFilters(channel, service, episode)) return { told: channel.isPager ? undefined : before };
  if (isProvisional) return { told: before };
  if (hold !== undefined) return { told: { id, severity, hold, isUnannounced: !before || before.isUnannounced } };
  const told = { id, severity, isInherited };
  if (!before) return { told, change: 'opened' };
  if (before.hold !== undefined) return { told, change: 'hold-ended' };
  if (!isAtLeast(before.severity, severity)) return { told, change: 'worse' };
  return before.isInherited && !isInherited ? { told, change: 'opened' } : { told: before };
}

/** Whether it keeps a pager's incident open. */
export function isRaised({ hold, isUnannounced }: Told): boolean {
  return hold === undefined && !isUnannounced;
}
