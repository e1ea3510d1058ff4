import { useParams } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import type { Episode } from '../../../core/episode/episode.ts';
import { DialogButton, FormDialog } from '../../components/form-dialog.tsx';
import { TextField } from '../../components/text-field.tsx';
import { describeEpisode } from '../../lib/episodes.ts';
import { useFleetRow } from '../../lib/queries.ts';
import { useWhyForbidden } from '../../lib/use-why-forbidden.ts';
import { useAccept } from './api.ts';

export function AcceptButton({ episode }: { episode: Episode }): ReactNode {
  const row = useFleetRow(useParams({ from: '/services/$provider/$id' }));
  return (
    <DialogButton
      disabledBecause={useWhyForbidden(row ?? {})}
      dialog={(close) => <AcceptDialog episode={episode} onClose={close} />}
    >
      Accept…
    </DialogButton>
  );
}

function AcceptDialog({ episode, onClose }: { episode: Episode; onClose(): void }): ReactNode {
  const [reason, setReason] = useState('');
  return (
    <FormDialog
      title="Accept this as intended?"
      subject={describeEpisode(episode)}
      action="Accept"
      request={reason.trim() ? { reason } : undefined}
      write={useAccept(episode.id)}
      onClose={onClose}
    >
      <p>Driftline will stop reporting it and offering its repair. Nothing changes on the CDN or in state.</p>
      <TextField label="Reason" placeholder="Kept in the audit log" required value={reason} onChange={setReason} />
    </FormDialog>
  );
}
