import { Moon, OctagonX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ServiceView } from '../../../api/views.ts';
import { Callout } from '../../components/callout.tsx';
import { DialogButton, FormDialog } from '../../components/form-dialog.tsx';
import { TextField } from '../../components/text-field.tsx';
import { useWhyForbidden } from '../../lib/use-why-forbidden.ts';
import { useSetStandby } from './api.ts';

export function StandbyButton({ view }: { view: ServiceView }): ReactNode {
  return (
    <DialogButton
      disabledBecause={useWhyForbidden(view.report)}
      dialog={(close) => <StandbyDialog view={view} onClose={close} />}
    >
      <Moon />
      {view.standby ? 'End standby…' : 'Make standby…'}
    </DialogButton>
  );
}

function StandbyDialog({ view, onClose }: { view: ServiceView; onClose(): void }): ReactNode {
  // Someone else may change it meanwhile, and that must not turn this question into its opposite.
  const [isStandby] = useState(!view.standby);
  const [reason, setReason] = useState('');
  const { report, verdicts } = view;
  return (
    <FormDialog
      title={isStandby ? `Make ${report.name} a standby service?` : `End standby for ${report.name}?`}
      subject="A standby service may be off, like the idle half of blue/green or one being shut down."
      action={isStandby ? 'Make standby' : 'End standby'}
      request={reason.trim() ? { isStandby, reason } : undefined}
      write={useSetStandby(report)}
      onClose={onClose}
    >
      {verdicts.serving === 'no' && (
        <Callout tone="warning" icon={OctagonX} title="It is not serving now">
          {isStandby ? 'It will stop counting as down.' : 'It will count as down at once, and may page someone.'}
        </Callout>
      )}
      <p>
        {isStandby
          ? 'Until someone ends standby, nobody is alerted when this service is off. Its drift is still reported, and switching it on takes its name typed.'
          : 'Being off will be an outage again.'}{' '}
        Nothing changes on the CDN or in state.
      </p>
      <TextField label="Reason" placeholder="Kept in the audit log" required value={reason} onChange={setReason} />
    </FormDialog>
  );
}
