import type { Change } from '../../../core/repair/change.ts';

/** One difference, as the change that would restore it. */
export interface Item {
  subject: string;
  change: Change;
  /** Why it cannot be restored. */
  blockedReason?: string;
  /** Why restoring it cannot be undone. */
  irreversible?: string;
  warning?: string;
  isRemoval: boolean;
  isAbsorbed: boolean;
  /** It is restored only when ticked. A removal always is. */
  needsChoosing?: boolean;
}
