import type { Repair } from '../../../core/repair/repair.ts';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { useCancel } from './api.ts';

/** Drops a prepared repair, and opens the review of one of its alternatives for the same selection. */
export function usePrepareInstead({ id, service, selection }: Repair): (offer: string) => void {
  const launcher = useRepairLauncher();
  const cancel = useCancel(id);
  return (offer) => {
    cancel.mutate();
    launcher.prepare({ service, offer, selection });
  };
}
