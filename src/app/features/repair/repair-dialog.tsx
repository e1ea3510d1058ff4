import { Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { isHalted, isUnstarted, type Repair } from '../../../core/repair/repair.ts';
import { Ago } from '../../components/ago.tsx';
import { Callout } from '../../components/callout.tsx';
import { ModalBody, ModalHeader } from '../../components/modal.tsx';
import { useCheck, useRepair } from './api.ts';
import { CloseFooter } from './close-footer.tsx';
import { ConfirmFooter } from './confirm-footer.tsx';
import { PendingDialog } from './pending-dialog.tsx';
import { Progress } from './progress.tsx';
import { Review } from './review.tsx';
import { useAnswers } from './use-answers.ts';

export function RepairDialog({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const { data: repair, error } = useRepair(id);
  const answering = useAnswers(repair);
  const check = useCheck(id, repair !== undefined && isHalted(repair));
  if (!repair) {
    return <PendingDialog title="Repair" description="Looking up where it stands." error={error} onClose={onClose} />;
  }
  const isPrepared = isUnstarted(repair);
  return (
    <>
      <ModalHeader title={repair.plan.title}>
        <Byline repair={repair} />
      </ModalHeader>
      {/* The key scrolls back to the top, where a new status is announced. */}
      <ModalBody key={isPrepared || repair.status === 'paused' ? repair.status : 'progress'}>
        {error && (
          <Callout role="alert" tone="danger" icon={Unplug} title="This dialog is out of date">
            {error.message}
          </Callout>
        )}
        {isPrepared ? <Review repair={repair} /> : <Progress repair={repair} check={check} answering={answering} />}
      </ModalBody>
      {isPrepared || isHalted(repair) ? (
        <ConfirmFooter repair={repair} isChecking={check.isPending} answering={answering} onClose={onClose} />
      ) : (
        <CloseFooter repair={repair} onClose={onClose} />
      )}
    </>
  );
}

function Byline({
  repair: { status, blocker, preparedAt, confirmedAt, confirmedBy, reason, request, approval },
}: {
  repair: Repair;
}): ReactNode {
  if (status === 'requested' && request) {
    return (
      <>
        {request.by} asked for approval <Ago at={request.at} />
        {reason ? `: “${reason}”` : '.'}
      </>
    );
  }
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
      {approval && (approval.isOverride ? ', without an approval' : `, approved by ${approval.by}`)}
      {reason && `: “${reason}”`}
    </>
  );
}
