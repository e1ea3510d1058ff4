import { Lock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Repair } from '../../../core/repair.ts';
import { Button } from '../../components/button.tsx';
import { Callout, ErrorCallout } from '../../components/callout.tsx';
import { DismissButton, ModalFooter } from '../../components/modal.tsx';
import { Spinner } from '../../components/status-icon.tsx';
import { TextField } from '../../components/text-field.tsx';
import { useFleetRow } from '../../lib/queries.ts';
import { isHalted, stepsDone } from '../../lib/repair-status.ts';
import { useCancel, useConfirm } from './api.ts';
import type { Answering } from './use-answers.ts';

interface Props {
  repair: Repair;
  answering?: Answering;
  onClose(): void;
}

/** Deliberately not a form: Enter in a text field must never write to production. */
export function ConfirmFooter({ repair, answering, onClose }: Props): ReactNode {
  const { id, service, plan, fingerprint, lock } = repair;
  const [reason, setReason] = useState('');
  const [typedName, setTypedName] = useState('');
  // Consent is to one holder's lock, and does not carry over to the next.
  const [overriddenLock, setOverriddenLock] = useState<string>();
  const confirm = useConfirm(id);
  const cancel = useCancel(id);
  const readOnlyReason = useFleetRow(service)?.readOnlyReason;

  const isResuming = isHalted(repair);
  const isPaused = repair.status === 'paused';
  const stopLabel = isPaused ? 'Stop here' : 'Abandon';
  const isAnswered = !answering || answering.isComplete;
  const needsName = plan.needsTypedName && !isResuming;
  const blocker = repair.blocker ?? readOnlyReason;
  const overrideLock = lock !== undefined && lock === overriddenLock;
  const isBusy = confirm.isPending || cancel.isPending;
  const isNameGiven = !needsName || typedName === service.name;
  const isLockSettled = !lock || (overrideLock && reason.trim() !== '');
  // A refusal over a lock is answered by the lock's own notice.
  const refusal = lock && confirm.error?.message.startsWith(lock) ? null : confirm.error;

  const dismiss = (): void => {
    if (!isResuming) cancel.mutate();
    onClose();
  };
  const submit = (): void =>
    confirm.mutate({
      fingerprint,
      reason: reason.trim() || undefined,
      typedName,
      overrideLock,
      answers: answering?.answers,
      stepsDone: stepsDone(repair),
    });

  const fields = blocker ? (
    <Callout role="alert" tone="warning" icon={Lock} title="This repair cannot be confirmed">
      {blocker}
    </Callout>
  ) : (
    <>
      {lock && (
        <LockOverride
          lock={lock}
          isChecked={overrideLock}
          onChange={(isChecked) => setOverriddenLock(isChecked ? lock : undefined)}
        />
      )}
      <div className="grid items-end gap-3 sm:auto-cols-fr sm:grid-flow-col">
        <TextField
          label={lock ? 'Reason (required to override the lock)' : 'Reason (optional)'}
          placeholder="Kept in the audit log"
          value={reason}
          onChange={setReason}
        />
        {needsName && (
          <TextField
            label={`Type “${service.name}” to confirm`}
            spellCheck={false}
            value={typedName}
            onChange={setTypedName}
          />
        )}
      </div>
      {isResuming && (
        <p className="text-muted text-xs">
          {isPaused && 'Close leaves it paused. '}
          {!isPaused &&
            `Continue goes on from step ${Math.min(stepsDone(repair) + 1, plan.steps.length)} of ${plan.steps.length}. `}
          {isPaused ? '“Stop here”' : stopLabel} ends the repair and undoes nothing.
        </p>
      )}
    </>
  );

  return (
    <ModalFooter
      fields={
        <>
          {fields}
          <ErrorCallout error={refusal ?? cancel.error} />
        </>
      }
    >
      {isResuming && (
        <Button className="mr-auto" disabled={isBusy} onClick={() => cancel.mutate()}>
          {stopLabel}
        </Button>
      )}
      <DismissButton autoFocus disabled={confirm.isPending} onDismiss={dismiss}>
        {isResuming || blocker ? 'Close' : 'Cancel'}
      </DismissButton>
      <Button
        variant={plan.needsTypedName ? 'danger' : 'primary'}
        disabled={Boolean(blocker) || isBusy || !isNameGiven || !isLockSettled || !isAnswered}
        onClick={submit}
      >
        {confirm.isPending && <Spinner />}
        {confirmLabelOf(repair)}
      </Button>
    </ModalFooter>
  );
}

function confirmLabelOf(repair: Repair): string {
  if (!isHalted(repair)) return repair.plan.confirmLabel;
  if (repair.status !== 'paused' || repair.question) return 'Continue';
  return repair.plan.steps[stepsDone(repair)]?.confirmLabel ?? 'Continue';
}

function LockOverride({
  lock,
  isChecked,
  onChange,
}: {
  lock: string;
  isChecked: boolean;
  onChange(isChecked: boolean): void;
}): ReactNode {
  return (
    <Callout role="alert" tone="warning" icon={Lock} title="State is locked, so an apply may be under way">
      <p>{lock}</p>
      <label className="mt-1.5 flex w-fit items-center gap-2 font-medium">
        <input
          type="checkbox"
          className="size-4 accent-accent-solid"
          checked={isChecked}
          onChange={(event) => onChange(event.target.checked)}
        />
        Override the lock
      </label>
    </Callout>
  );
}
