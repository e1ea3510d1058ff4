import type { FleetRow } from '../../api/views.ts';
import { UNKNOWN_VERDICTS, verdictsOf } from '../../core/diff/verdict.ts';
import type { StoredService } from '../../store/services.ts';
import { whyReadOnly } from '../repair/permission.ts';
import { connectionOf } from '../scan/connections.ts';
import type { ViewContext } from './view-context.ts';

type Standing = Pick<
  FleetRow,
  'verdicts' | 'unknownReason' | 'checkedAt' | 'isStale' | 'lastGoodAt' | 'readOnlyReason'
>;

export const TOO_OLD = 'Its last scan is too old to trust.';

export function standingOf(service: StoredService, viewContext: ViewContext): Standing {
  const { report, checkedAt, lastGoodAt } = service;
  const standing = { checkedAt, lastGoodAt, readOnlyReason: readOnlyReasonOf(service, viewContext) };
  if (isStale(service, viewContext)) {
    return {
      ...standing,
      isStale: true,
      verdicts: UNKNOWN_VERDICTS,
      unknownReason: TOO_OLD,
    };
  }
  const verdicts = verdictsOf(report);
  const unread = report.resources.find(({ status }) => status === 'unknown');
  const uncompared = verdicts.matchesState === 'unknown' ? report.resources[0] : undefined;
  return { ...standing, verdicts, unknownReason: (unread ?? uncompared)?.reason };
}

/** A scan that is dated in the future is of no known age. */
export function isStale({ report, checkedAt }: StoredService, { connections, scanner, now }: ViewContext): boolean {
  const connection = connectionOf(connections, report);
  if (!connection) return true;
  const { staleAfterMs, distrustedUpTo } = scanner.scanStatusOf(connection);
  return Math.abs(now - checkedAt) > staleAfterMs || checkedAt <= distrustedUpTo;
}

export function readOnlyReasonOf(
  { report }: StoredService,
  { connections, stateSet, policy }: ViewContext,
): string | undefined {
  const connection = connectionOf(connections, report);
  return connection && whyReadOnly(report, connection, stateSet?.states ?? [], policy);
}
