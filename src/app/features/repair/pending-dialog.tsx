import type { ReactNode } from 'react';
import { Button } from '../../components/button.tsx';
import { ErrorCallout } from '../../components/callout.tsx';
import { DismissButton, ModalBody, ModalFooter, ModalHeader } from '../../components/modal.tsx';
import { Spinner } from '../../components/status-icon.tsx';

interface Props {
  title: string;
  description: string;
  error: Error | null;
  onRetry?(): void;
  onClose(): void;
}

/** The dialog before there is a repair to show. */
export function PendingDialog({ title, description, error, onRetry, onClose }: Props): ReactNode {
  return (
    <>
      <ModalHeader title={title}>{description}</ModalHeader>
      <ModalBody>
        <ErrorCallout error={error} />
        {!error && (
          <p role="status" className="flex h-40 items-center justify-center gap-2 text-muted">
            <Spinner />
            Reading…
          </p>
        )}
      </ModalBody>
      <ModalFooter>
        <DismissButton autoFocus onDismiss={onClose}>
          {error ? 'Close' : 'Cancel'}
        </DismissButton>
        {error && onRetry && <Button onClick={onRetry}>Try again</Button>}
      </ModalFooter>
    </>
  );
}
