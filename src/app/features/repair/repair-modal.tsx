import type { ReactNode } from 'react';
import { Modal } from '../../components/modal.tsx';
import type { Wanted } from './api.ts';
import { PendingDialog } from './pending-dialog.tsx';
import { RepairDialog } from './repair-dialog.tsx';

interface Props {
  /** What is being prepared, until there is a repair to show. */
  request?: Wanted;
  error: Error | null;
  repairId?: string;
  reason: string;
  onRetry(request: Wanted): void;
  onClose(): void;
}

export function RepairModal({ request, error, repairId, reason, onRetry, onClose }: Props): ReactNode {
  return (
    <Modal>
      {request && (
        <PendingDialog
          title={'undoes' in request ? 'Preparing the undo' : 'Preparing the repair'}
          description="Driftline reads the service and its state afresh. Nothing is written until you confirm."
          error={error}
          onRetry={() => onRetry(request)}
          onClose={onClose}
        />
      )}
      {!request && repairId && <RepairDialog key={repairId} id={repairId} initialReason={reason} onClose={onClose} />}
    </Modal>
  );
}
