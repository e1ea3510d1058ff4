import { type ReactNode, useState } from 'react';
import type { FormerStateView } from '../../../api/sources.ts';
import { CappedList } from '../../components/capped.tsx';
import { DialogButton, FormDialog } from '../../components/form-dialog.tsx';
import { Labels } from '../../components/labels.tsx';
import { Panel } from '../../components/panel.tsx';
import { TextField } from '../../components/text-field.tsx';
import { useForgetState } from './api.ts';
import { useWhyNot } from './use-why-not.ts';

const MOST_NAMED = 5;

export function FormerStatesPanel({ states }: { states: readonly FormerStateView[] }): ReactNode {
  const whyNot = useWhyNot();
  if (states.length === 0) return null;
  return (
    <Panel
      title="Former states"
      summary="A service keeps the labels of a state that it left, until you forget that state"
    >
      <CappedList items={states} limit={10}>
        {(state) => (
          <li key={state.name} className="flex items-start gap-4 px-4 py-3">
            <div className="min-w-0 flex-1">
              <div className="flex flex-wrap items-center gap-x-1.5 gap-y-0.5">
                <h3 className="wrap-anywhere font-semibold">{state.name}</h3>
                <Labels labels={state.labels} />
              </div>
              <p className="wrap-anywhere text-muted text-xs">Last held {servicesOf(state)}</p>
            </div>
            <DialogButton
              disabledBecause={whyNot(state)}
              dialog={(close) => <ForgetDialog state={state} onClose={close} />}
            >
              Forget…
            </DialogButton>
          </li>
        )}
      </CappedList>
    </Panel>
  );
}

function ForgetDialog({ state, onClose }: { state: FormerStateView; onClose(): void }): ReactNode {
  const [reason, setReason] = useState('');
  return (
    <FormDialog
      title="Forget what this state held?"
      subject={<code className="wrap-anywhere text-xs">{state.name}</code>}
      action="Forget"
      variant="danger"
      request={reason.trim() ? { name: state.name, reason } : undefined}
      write={useForgetState()}
      onClose={onClose}
    >
      <p className="wrap-anywhere">
        Its labels are taken from {servicesOf(state)}, with the access limits, approvals and alert routing that follow
        from them. Any copy of the state is compared in its place.
      </p>
      <TextField label="Reason" placeholder="Kept in the audit log" required value={reason} onChange={setReason} />
    </FormDialog>
  );
}

function servicesOf({ services }: FormerStateView): string {
  const more = services.length - MOST_NAMED;
  return services.slice(0, MOST_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
