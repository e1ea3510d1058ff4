import { type ReactNode, useState } from 'react';
import { describeDifference } from '../../../core/difference.ts';
import type { Episode } from '../../../core/episode.ts';
import { Button } from '../../components/button.tsx';
import { ErrorCallout } from '../../components/callout.tsx';
import { DismissButton, Modal, ModalBody, ModalFooter, ModalHeader } from '../../components/modal.tsx';
import { TextField } from '../../components/text-field.tsx';
import { useAccept } from './api.ts';

export function AcceptButton({ episode }: { episode: Episode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Accept…
      </Button>
      {isOpen && <AcceptDialog episode={episode} onClose={() => setOpen(false)} />}
    </>
  );
}

function AcceptDialog({ episode: { id, problem }, onClose }: { episode: Episode; onClose(): void }): ReactNode {
  const [reason, setReason] = useState('');
  const accept = useAccept(id);
  const isReady = reason.trim() !== '' && !accept.isPending;
  return (
    <Modal isNarrow>
      <form
        className="contents"
        onSubmit={(event) => {
          event.preventDefault();
          if (isReady) accept.mutate({ reason }, { onSuccess: onClose });
        }}
      >
        <ModalHeader title="Accept this as intended?">
          {problem.type === 'finding' ? problem.title : describeDifference(problem)}
        </ModalHeader>
        <ModalBody>
          <p>Driftline will stop reporting it and offering its repair. Nothing changes on the CDN or in state.</p>
          <TextField label="Reason" placeholder="Kept in the audit log" required value={reason} onChange={setReason} />
          <ErrorCallout error={accept.error} />
        </ModalBody>
        <ModalFooter>
          <DismissButton onDismiss={onClose}>Cancel</DismissButton>
          <Button type="submit" variant="primary" disabled={!isReady}>
            Accept
          </Button>
        </ModalFooter>
      </form>
    </Modal>
  );
}
