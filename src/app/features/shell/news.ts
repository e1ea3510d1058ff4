import type { FleetRow, FleetView } from '../../../api/views.ts';
import type { Health } from '../../../core/verdict.ts';
import { hasStatus } from '../../lib/api.ts';
import { staleServices } from './staleness.ts';

export interface News {
  icon: 'down' | 'unknown' | 'calm';
  words?: string;
}

/** The worst that a glance at the tab should tell. It is calm only when every service is known not to be down. */
export function newsOf(fleet: FleetView | undefined, error: Error | null): News {
  if (error) return { icon: 'unknown', words: hasStatus(error, 401) ? 'Signed out' : '⚠ Not connected' };
  if (!fleet) return { icon: 'unknown' };
  const thatAre = (health: Health): number =>
    fleet.services.filter(({ verdicts }) => verdicts.health === health).length;
  if (thatAre('down') > 0) return { icon: 'down', words: `✖ ${thatAre('down')} down` };
  if (staleServices(fleet).length > 0) return { icon: 'unknown', words: '⚠ Stale' };
  if (thatAre('unknown') > 0) return { icon: 'unknown', words: `⚠ ${thatAre('unknown')} unknown` };
  if (fleet.faults.length > 0 || fleet.services.some(isPartlyRead))
    return { icon: 'unknown', words: '⚠ Not fully read' };
  return { icon: fleet.scan.finishedAt === undefined ? 'unknown' : 'calm' };
}

/** Drift outranks "unknown" in a service's health, and what could not be read may be an outage. */
function isPartlyRead({ verdicts, unknownReason }: FleetRow): boolean {
  return verdicts.serving === 'unknown' || unknownReason !== undefined;
}
