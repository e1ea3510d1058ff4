import { createContext, use } from 'react';
import type { PrepareRequest } from '../../api/requests.ts';

/** How any screen opens the repair dialog without depending on it. */
export interface RepairLauncher {
  /** The dialog's field starts with `reason`. */
  prepare(request: PrepareRequest, reason?: string): void;
  /** Prepares the repair that takes this one back. */
  undo(repairId: string, reason?: string): void;
  open(repairId: string): void;
}

export const RepairLauncherContext = createContext<RepairLauncher | undefined>(undefined);

export function useRepairLauncher(): RepairLauncher {
  const launcher = use(RepairLauncherContext);
  if (!launcher) throw new Error('useRepairLauncher needs a RepairHost above it.');
  return launcher;
}
