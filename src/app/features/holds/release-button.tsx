import { type ReactNode, useState } from 'react';
import type { ServiceRef } from '../../../core/diff/report.ts';
import type { Hold } from '../../../core/episode/hold.ts';
import { DialogButton, FormDialog } from '../../components/form-dialog.tsx';
import { TextField } from '../../components/text-field.tsx';
import { useFleetRow, useServiceName } from '../../lib/queries.ts';
import { useWhyForbidden } from '../../lib/use-why-forbidden.ts';
import { useRelease } from './api.ts';
import { HoldTerms } from './hold-terms.tsx';

interface Props {
  hold: Hold;
  /** One that it names. */
  service: ServiceRef | undefined;
  isQuiet?: boolean;
}

const NO_SERVICE: ServiceRef = { provider: '', id: '' };

export function ReleaseButton({ hold, service = NO_SERVICE, isQuiet }: Props): ReactNode {
  const row = useFleetRow(service);
  return (
    <DialogButton
      disabledBecause={useWhyForbidden(hold.service.includes('*') ? undefined : (row ?? {}))}
      isQuiet={isQuiet}
      aria-description={hold.summary}
      dialog={(close) => <ReleaseDialog hold={hold} onClose={close} />}
    >
      Release…
    </DialogButton>
  );
}

function ReleaseDialog({ hold, onClose }: { hold: Hold; onClose(): void }): ReactNode {
  const [reason, setReason] = useState('');
  const service = useServiceName(hold.service) ?? hold.service;
  return (
    <FormDialog
      title="Release this hold?"
      subject={`${service} · ${hold.summary}`}
      action="Release"
      request={{ reason: reason.trim() || undefined }}
      write={useRelease(hold.id)}
      onClose={onClose}
    >
      <p className="rounded-lg border bg-sunken px-3 py-2">
        <HoldTerms hold={hold} />
      </p>
      <p>
        {hold.subject ? 'What it covers' : 'Everything that it covers, in every service that it names,'} can notify and
        be repaired again. Nothing changes on the CDN or in state.
      </p>
      <TextField label="Reason (optional)" placeholder="Kept in the audit log" value={reason} onChange={setReason} />
    </FormDialog>
  );
}
