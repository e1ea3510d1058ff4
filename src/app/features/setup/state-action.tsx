import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { StateView } from '../../../api/sources.ts';
import { Button } from '../../components/button.tsx';
import { Callout } from '../../components/callout.tsx';
import { FormDialog } from '../../components/form-dialog.tsx';
import { TextField } from '../../components/text-field.tsx';
import { useAcceptState } from './api.ts';
import { useWhyNot } from './use-why-not.ts';

type Action = NonNullable<StateView['action']>;

const WORDS: Record<Action, { verb: string; title: string; effect: string }> = {
  accept: {
    verb: 'Accept',
    title: 'Accept this state as it is now?',
    effect: 'Driftline will believe it, compare the CDN with it, and base repairs on it.',
  },
  forget: {
    verb: 'Forget',
    title: 'Stop watching this state?',
    effect:
      'Driftline will stop expecting it. Its services lose its labels, and any copy of it is compared in its place.',
  },
  remove: {
    verb: 'Remove',
    title: 'Remove this state?',
    effect: 'Driftline will delete its masked copy. Its services lose its labels, and are no longer compared with it.',
  },
};

interface Props {
  state: StateView;
  action: Action;
}

export function StateAction({ state, action }: Props): ReactNode {
  // Consent is to what was shown, so the dialog closes if the state moves under it.
  const subject = JSON.stringify([action, state.revision]);
  const whyNot = useWhyNot();
  const [openFor, setOpenFor] = useState<string>();
  return (
    <>
      <Button disabledBecause={whyNot(state)} aria-haspopup="dialog" onClick={() => setOpenFor(subject)}>
        {WORDS[action].verb}…
      </Button>
      {openFor === subject && <ActionDialog state={state} action={action} onClose={() => setOpenFor(undefined)} />}
    </>
  );
}

function ActionDialog({ state: { name, fault, revision }, action, onClose }: Props & { onClose(): void }): ReactNode {
  const [reason, setReason] = useState('');
  const { verb, title, effect } = WORDS[action];
  return (
    <FormDialog
      title={title}
      subject={<code className="wrap-anywhere text-xs">{name}</code>}
      action={verb}
      variant={action === 'accept' ? 'primary' : 'danger'}
      request={reason.trim() ? { name, reason, revision } : undefined}
      write={useAcceptState()}
      onClose={onClose}
    >
      {fault && (
        <Callout tone="warning" icon={TriangleAlert}>
          {fault}
        </Callout>
      )}
      <p>{effect} Nothing changes on the CDN or in your own state.</p>
      <TextField label="Reason" placeholder="Kept in the audit log" required value={reason} onChange={setReason} />
    </FormDialog>
  );
}
