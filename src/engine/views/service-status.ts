import type { FleetRow } from '../../api/views.ts';
import { UNKNOWN_VERDICTS, verdictsOf } from '../../core/diff/verdict.ts';
import { isReported } from '../../core/reported/reported.ts';
import type { StoredService } from '../../store/services.ts';
import type { Connection } from '../scan/connections.ts';

/** What may keep a stored service from being believed or repaired, without any scan having changed it. */
export interface Limits {
  isStale: boolean;
  readOnlyReason?: string;
}

type ServiceStatus = Pick<FleetRow, 'verdicts' | 'unknownReason' | 'checkedAt' | 'lastGoodAt' | keyof Limits>;

export const TOO_OLD = 'Its last scan is too old to trust.';

const OLD_PLAN = 'Its last plan is too old to trust. Push a new one, or remove it under Sources.';

export function statusOf({ report, checkedAt, lastGoodAt }: StoredService, limits: Limits): ServiceStatus {
  const status = { checkedAt, lastGoodAt, readOnlyReason: limits.readOnlyReason };
  if (limits.isStale && isReported(report)) {
    const verdicts = { ...UNKNOWN_VERDICTS, serving: report.serving };
    return { ...status, isStale: true, verdicts, unknownReason: OLD_PLAN };
  }
  if (limits.isStale) return { ...status, isStale: true, verdicts: UNKNOWN_VERDICTS, unknownReason: TOO_OLD };
  const verdicts = verdictsOf(report);
  const unread = report.resources.find(({ status }) => status === 'unknown');
  const uncompared = verdicts.matchesState === 'unknown' ? report.resources[0] : undefined;
  return { ...status, verdicts, unknownReason: (unread ?? uncompared)?.reason };
}

/** A scan that is dated in the future is of no known age. */
export function isStale({ checkedAt }: StoredService, { scanStatus }: Connection, now: number): boolean {
  return Math.abs(now - checkedAt) > scanStatus.staleAfterMs || checkedAt <= scanStatus.distrustedUpTo;
}
