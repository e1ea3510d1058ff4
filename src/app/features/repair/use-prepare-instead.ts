import type { Repair } from '../../../core/repair.ts';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { useCancel } from './api.ts';

/** Drops a prepared repair, and opens the review of one of its alternatives. */
export function usePrepareInstead({ id, service }: Repair): (offer: string) => void {
  const launcher = useRepairLauncher();
  const cancel = useCancel(id);
  return (offer) => {
    cancel.mutate();
    launcher.prepare({ service, offer });
  };
}
