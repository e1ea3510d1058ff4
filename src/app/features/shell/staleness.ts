import type { FleetRow, FleetView } from '../../../api/views.ts';
import { SECOND } from '../../../core/clock.ts';

/** Those that the server no longer vouches for because no scan reached them. A read that failed is a recent check. */
export function staleServices({ services, scan, now }: FleetView): FleetRow[] {
  const overdueMs = Math.max(90 * SECOND, 3 * scan.intervalMs);
  return services.filter(({ verdicts, checkedAt }) => verdicts.health === 'unknown' && now - checkedAt > overdueMs);
}
