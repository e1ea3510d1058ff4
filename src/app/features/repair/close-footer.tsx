import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Repair } from '../../../core/repair/repair.ts';
import { Button } from '../../components/button.tsx';
import { ErrorCallout } from '../../components/callout.tsx';
import { DismissButton, ModalFooter } from '../../components/modal.tsx';
import { Spinner } from '../../components/status-icon.tsx';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { waitOf } from '../../lib/repair-status.ts';
import { useUndoing } from '../../lib/use-undoing.ts';
import { useCancel } from './api.ts';
import { useLimits } from './use-limits.ts';

interface Props {
  repair: Repair;
  /** For when it is reviewed again. */
  reason: string;
  onClose(): void;
}

/** For a repair that asks nothing: it is running, or it is over. */
export function CloseFooter({ repair, reason, onClose }: Props): ReactNode {
  const { id, status, service, plan, selection, undoes } = repair;
  const launcher = useRepairLauncher();
  const cancel = useCancel(id);
  const { canUndo } = useUndoing(repair);
  const { forbidden, readOnlyReason } = useLimits(repair);
  const startOver = (): void =>
    undoes ? launcher.undo(undoes, reason) : launcher.prepare({ service, offer: plan.id, selection }, reason);
  const canStartOver = status !== 'running' && status !== 'succeeded';
  // The repair ends only when it next looks at what it waits for.
  const isCancelling = cancel.isPending || cancel.isSuccess;
  return (
    <ModalFooter
      fields={<ErrorCallout title="It was not cancelled" error={status === 'cancelled' ? null : cancel.error} />}
    >
      {status === 'running' && (
        <p className="flex-1 basis-56 text-muted text-xs">The repair goes on if you close this, or the whole page.</p>
      )}
      {canUndo && (
        <Button className="mr-auto" onClick={() => launcher.undo(id)}>
          <Undo2 />
          {status === 'succeeded' ? 'Undo…' : 'Roll back…'}
        </Button>
      )}
      {waitOf(repair)?.step.isCancellable && (
        <Button disabled={isCancelling} disabledBecause={forbidden} onClick={() => cancel.mutate({})}>
          {isCancelling && <Spinner />}
          {isCancelling ? 'Cancelling' : 'Cancel activation'}
        </Button>
      )}
      <DismissButton autoFocus onDismiss={onClose}>
        Close
      </DismissButton>
      {canStartOver && (
        <Button variant="primary" disabledBecause={readOnlyReason} onClick={startOver}>
          Review again
        </Button>
      )}
    </ModalFooter>
  );
}
