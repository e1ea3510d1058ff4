import type { Repair } from '../../../core/repair/repair.ts';
import { useFleetRow } from '../../lib/queries.ts';
import { useWhyForbidden } from '../../lib/use-why-forbidden.ts';

interface Limits {
  /** Why this person can do nothing at all about the repair. */
  forbidden?: string;
  /** Why they can start none on its service. Where only that is so, they may still end one. */
  readOnlyReason?: string;
}

export function useLimits(repair: Pick<Repair, 'service'>): Limits {
  const row = useFleetRow(repair.service);
  const forbidden = useWhyForbidden(row ?? {});
  return { forbidden, readOnlyReason: row?.readOnlyReason ?? forbidden };
}
