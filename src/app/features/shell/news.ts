import type { FleetOverview } from '../../../api/fleet.ts';
import { hasStatus } from '../../lib/api.ts';

export interface News {
  icon: 'down' | 'unknown' | 'calm';
  words?: string;
}

/** The worst that a glance at the tab should tell. It is calm only when every service is known not to be down. */
export function newsOf(fleet: FleetOverview | undefined, error: Error | null): News {
  if (error) return { icon: 'unknown', words: hasStatus(error, 401) ? 'Signed out' : '⚠ Not connected' };
  if (!fleet) return { icon: 'unknown' };
  const { byHealth, stale, partlyRead } = fleet.summary;
  if (byHealth.down > 0) return { icon: 'down', words: `✖ ${byHealth.down} down` };
  if (stale) return { icon: 'unknown', words: '⚠ Stale' };
  if (byHealth.unknown > 0) return { icon: 'unknown', words: `⚠ ${byHealth.unknown} unknown` };
  if (fleet.faults.length > 0 || partlyRead > 0) return { icon: 'unknown', words: '⚠ Not fully read' };
  return { icon: fleet.scan.finishedAt === undefined ? 'unknown' : 'calm' };
}
