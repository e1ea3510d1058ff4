import { Unplug } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { actsOf } from '../../../core/repair/acts.ts';
import { isHalted, isUnstarted, type Repair } from '../../../core/repair/repair.ts';
import { Ago } from '../../components/ago.tsx';
import { Callout } from '../../components/callout.tsx';
import { ModalBody, ModalHeader } from '../../components/modal.tsx';
import { ActLine } from './acts.tsx';
import { useCheck, useRepair } from './api.ts';
import { CloseFooter } from './close-footer.tsx';
import { ConfirmFooter } from './confirm-footer.tsx';
import { PendingDialog } from './pending-dialog.tsx';
import { Progress } from './progress.tsx';
import { Review } from './review.tsx';
import { useAnswers } from './use-answers.ts';
import { usePrepareInstead } from './use-prepare-instead.ts';

interface Props {
  initialReason: string;
  onClose(): void;
}

export function RepairDialog({ id, ...props }: Props & { id: string }): ReactNode {
  const { data: repair, error } = useRepair(id);
  if (repair) return <Loaded repair={repair} error={error} {...props} />;
  return (
    <PendingDialog title="Repair" description="Looking up where it stands." error={error} onClose={props.onClose} />
  );
}

function Loaded({ repair, error, initialReason, onClose }: Props & { repair: Repair; error: Error | null }): ReactNode {
  const answering = useAnswers(repair);
  const check = useCheck(repair);
  // What is typed is for the next act, so the field empties once that is recorded.
  const actCount = actsOf(repair).length;
  const [typed, setTyped] = useState({ actCount, text: initialReason });
  const reason = typed.actCount === actCount ? typed.text : '';
  const reasonToKeep = reason || (repair.reason ?? '');
  const instead = usePrepareInstead(repair, reasonToKeep);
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
        {isPrepared ? (
          <Review repair={repair} instead={instead} />
        ) : (
          <Progress repair={repair} check={check} answering={answering} instead={instead} />
        )}
      </ModalBody>
      {isPrepared || isHalted(repair) ? (
        <ConfirmFooter
          repair={repair}
          isChecking={check.isPending}
          answering={answering}
          reason={reason}
          onReason={(text) => setTyped({ actCount, text })}
          onClose={onClose}
        />
      ) : (
        <CloseFooter repair={repair} reason={reasonToKeep} onClose={onClose} />
      )}
    </>
  );
}

function Byline({ repair }: { repair: Repair }): ReactNode {
  const { status, blocker, preparedAt } = repair;
  const latest = actsOf(repair).at(-1);
  if (latest)
    return (
      <>
        <ActLine act={latest} />.
      </>
    );
  return (
    <>
      Prepared from a fresh read <Ago at={preparedAt} />.
      {status === 'prepared' && (blocker ? ' This is only a preview.' : ' Nothing is written until you confirm.')}
    </>
  );
}
