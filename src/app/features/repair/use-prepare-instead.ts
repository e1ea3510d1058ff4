import type { Repair } from '../../../core/repair/repair.ts';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { useCancel } from './api.ts';
import { useLimits } from './use-limits.ts';

export interface Instead {
  prepare(offer: string): void;
  disabledBecause?: string;
}

/** Opens the review of one of a repair's alternatives, for the same selection and with the same reason. */
export function usePrepareInstead(repair: Repair, reason: string): Instead {
  const { id, status, service, selection } = repair;
  const launcher = useRepairLauncher();
  const cancel = useCancel(id);
  return {
    disabledBecause: useLimits(repair).readOnlyReason,
    prepare(offer): void {
      // Looking at another way does not decline a request.
      if (status === 'prepared') cancel.mutate({});
      launcher.prepare({ service, offer, selection }, reason);
    },
  };
}
