import { Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Repair } from '../../../core/repair.ts';
import { Ago } from '../../components/ago.tsx';
import { Button } from '../../components/button.tsx';
import { Callout } from '../../components/callout.tsx';
import { DismissButton, ModalBody, ModalFooter, ModalHeader } from '../../components/modal.tsx';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { isHalted } from '../../lib/repair-status.ts';
import { useRepair } from './api.ts';
import { ConfirmFooter } from './confirm-footer.tsx';
import { PendingDialog } from './pending-dialog.tsx';
import { Progress } from './progress.tsx';
import { Review } from './review.tsx';

export function RepairDialog({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const { data: repair, error } = useRepair(id);
  if (!repair) {
    return <PendingDialog title="Repair" description="Looking up where it stands." error={error} onClose={onClose} />;
  }
  const isPrepared = repair.status === 'prepared';
  return (
    <>
      <ModalHeader title={repair.plan.title}>
        <Byline repair={repair} />
      </ModalHeader>
      {/* The key scrolls back to the top, where a new status is announced. */}
      <ModalBody key={isPrepared ? 'review' : 'progress'}>
        {error && (
          <Callout role="alert" tone="danger" icon={Unplug} title="This dialog is out of date">
            {error.message}
          </Callout>
        )}
        {isPrepared ? <Review repair={repair} /> : <Progress repair={repair} />}
      </ModalBody>
      {isPrepared || isHalted(repair) ? (
        <ConfirmFooter repair={repair} onClose={onClose} />
      ) : (
        <CloseFooter repair={repair} onClose={onClose} />
      )}
    </>
  );
}

function Byline({
  repair: { status, blocker, preparedAt, confirmedAt, confirmedBy, reason },
}: {
  repair: Repair;
}): ReactNode {
  if (confirmedAt === undefined) {
    return (
      <>
        Prepared from a fresh read <Ago at={preparedAt} />.
        {status === 'prepared' && (blocker ? ' This is only a preview.' : ' Nothing is written until you confirm.')}
      </>
    );
  }
  return (
    <>
      Confirmed <Ago at={confirmedAt} />
      {confirmedBy && ` by ${confirmedBy}`}
      {reason && `: “${reason}”`}
    </>
  );
}

function CloseFooter({ repair: { status, service, plan }, onClose }: { repair: Repair; onClose(): void }): ReactNode {
  const launcher = useRepairLauncher();
  const canStartOver = status !== 'running' && status !== 'succeeded';
  return (
    <ModalFooter>
      {status === 'running' && <p className="flex-1 text-muted text-xs">The repair carries on if you close this.</p>}
      <DismissButton autoFocus onDismiss={onClose}>
        Close
      </DismissButton>
      {canStartOver && (
        <Button variant="primary" onClick={() => launcher.prepare({ service, offer: plan.id })}>
          Review again
        </Button>
      )}
    </ModalFooter>
  );
}
