import { Lock } from 'lucide-react';
import { type MouseEvent, type ReactNode, useState } from 'react';
import { mayHaveChangedService, offersUndo } from '../../../core/repair/effect.ts';
import { isHalted, type Repair, stepsDone } from '../../../core/repair/repair.ts';
import { Button } from '../../components/button.tsx';
import { Callout, ErrorCallout } from '../../components/callout.tsx';
import { DismissButton, ModalFooter } from '../../components/modal.tsx';
import { Spinner } from '../../components/status-icon.tsx';
import { TextField } from '../../components/text-field.tsx';
import { useSession } from '../../lib/queries.ts';
import { useRepairLauncher } from '../../lib/repair-launcher.ts';
import { useCancel, useConfirm, useLapsing } from './api.ts';
import { PART_LABELS, useApproval } from './approval.tsx';
import { LockOverride } from './lock-override.tsx';
import type { Answering } from './use-answers.ts';
import { useLimits } from './use-limits.ts';

interface Props {
  repair: Repair;
  /** The CDN is being asked how far it got, so there is nothing to decide on yet. */
  isChecking: boolean;
  answering?: Answering;
  reason: string;
  onReason(reason: string): void;
  onClose(): void;
}

/** Deliberately not a form: Enter in a text field must never write to production. */
export function ConfirmFooter({ repair, isChecking, answering, reason, onReason, onClose }: Props): ReactNode {
  const { id, service, plan, fingerprint } = repair;
  const { part, notice } = useApproval(repair);
  // A lock matters to whoever starts the repair.
  const lock = part === 'ask' || part === 'wait' ? undefined : repair.lock;
  const [typedName, setTypedName] = useState('');
  // Consent is to one holder's lock, and does not carry over to the next.
  const [overriddenLock, setOverriddenLock] = useState<string>();
  const launcher = useRepairLauncher();
  const confirm = useConfirm(id, part === 'approve' ? 'approve' : 'confirm');
  const cancel = useCancel(id);
  const { forbidden, readOnlyReason } = useLimits(repair);
  const actor = useSession().data?.actor;
  useLapsing(repair);

  const isResuming = isHalted(repair);
  const isRequested = repair.status === 'requested';
  const isPaused = repair.status === 'paused';
  const isAnswered = !answering || answering.isComplete;
  const needsName = plan.needsTypedName && !isResuming;
  const blocker = repair.blocker ?? readOnlyReason;
  const overrideLock = lock !== undefined && lock === overriddenLock;
  const isBusy = confirm.isPending || cancel.isPending || isChecking;
  const isNameGiven = !needsName || typedName === service.name;
  const isLockSettled = !lock || (overrideLock && reason.trim() !== '');
  const isApprovalSettled = part !== 'wait' && (part !== 'override' || reason.trim() !== '');
  const reasonLabel = `Reason (${lock ? 'required to override the lock' : part === 'override' ? 'required' : 'optional'})`;
  // A refusal over a lock is answered by the lock's own notice.
  const refusal = lock && confirm.error?.message.startsWith(lock) ? null : confirm.error;

  const dismiss = (): void => {
    if (repair.status === 'prepared' && !forbidden) cancel.mutate({});
    onClose();
  };
  const end = (): void => cancel.mutate({ reason: reason.trim() || undefined });
  const submit = ({ detail: clicks }: MouseEvent): void => {
    // The second half of a double click was aimed at whatever was here before.
    if (clicks > 1) return;
    confirm.mutate({
      fingerprint,
      reason: reason.trim() || undefined,
      typedName,
      overrideLock,
      overrideApproval: part === 'override',
      answers: answering?.answers,
      stepsDone: stepsDone(repair),
    });
  };

  const fields = blocker ? (
    <Callout role="alert" tone="warning" icon={Lock} title="This repair cannot be confirmed">
      {blocker}
    </Callout>
  ) : part === 'wait' ? (
    notice
  ) : (
    <>
      {notice}
      {lock && (
        <LockOverride
          lock={lock}
          isChecked={overrideLock}
          onChange={(isChecked) => setOverriddenLock(isChecked ? lock : undefined)}
        />
      )}
      <div className="grid auto-cols-fr grid-flow-col items-end gap-3 max-sm:[&_input]:h-10 max-sm:[&_input]:text-[16px]">
        <TextField label={reasonLabel} placeholder="For the audit log" value={reason} onChange={onReason} />
        {needsName && (
          <TextField
            label={`Type “${service.name}” to confirm`}
            spellCheck={false}
            value={typedName}
            onChange={setTypedName}
          />
        )}
      </div>
      {isResuming && <p className="text-muted text-xs">{choicesIn(repair)}</p>}
    </>
  );

  return (
    <ModalFooter
      fields={
        <>
          {!plan.obstacle && fields}
          <ErrorCallout error={refusal ?? cancel.error} />
        </>
      }
    >
      {isResuming && (
        <div className="mr-auto flex gap-2">
          <Button disabled={isBusy} disabledBecause={forbidden} onClick={end}>
            {isPaused ? 'Stop here' : 'Abandon'}
          </Button>
          {offersUndo(repair) && (
            <Button disabled={isBusy} disabledBecause={readOnlyReason} onClick={() => launcher.undo(id, reason)}>
              Roll back…
            </Button>
          )}
        </div>
      )}
      {isRequested && !forbidden && (
        <Button className="mr-auto" disabled={isBusy} onClick={end}>
          {repair.request?.by === actor ? 'Withdraw' : 'Decline'}
        </Button>
      )}
      {/* The key takes the focus off the confirming button whenever that comes to mean something else. */}
      <DismissButton
        key={isPaused ? stepsDone(repair) : repair.status}
        autoFocus
        disabled={confirm.isPending}
        onDismiss={dismiss}
      >
        {isResuming || isRequested || blocker ? 'Close' : 'Cancel'}
      </DismissButton>
      <Button
        variant={plan.needsTypedName ? 'danger' : 'primary'}
        disabled={Boolean(blocker) || isBusy || !isNameGiven || !isLockSettled || !isAnswered || !isApprovalSettled}
        onClick={submit}
      >
        {confirm.isPending && <Spinner />}
        {PART_LABELS[part] ?? confirmLabelOf(repair)}
      </Button>
    </ModalFooter>
  );
}

function choicesIn(repair: Repair): string {
  const rollBack = offersUndo(repair) ? '“Roll back” prepares a repair that takes back what was done. ' : '';
  if (repair.status === 'paused')
    return `Close leaves it paused. ${rollBack}“Stop here” ends the repair and undoes nothing.`;
  const { length } = repair.plan.steps;
  const finish = `“Finish” goes on from step ${Math.min(stepsDone(repair) + 1, length)} of ${length}.`;
  return `${finish} ${rollBack || (mayHaveChangedService(repair) ? '' : 'Nothing that is served has changed, so there is nothing to roll back. ')}“Abandon” ends the repair and undoes nothing.`;
}

function confirmLabelOf(repair: Repair): string {
  if (!isHalted(repair)) return repair.plan.confirmLabel;
  if (repair.status === 'interrupted') return 'Finish';
  if (repair.question) return 'Continue';
  return repair.plan.steps[stepsDone(repair)]?.confirmLabel ?? 'Continue';
}
