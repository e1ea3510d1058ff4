import { Lock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSession } from '../lib/queries.ts';
import { Button, type ButtonProps } from './button.tsx';
import { Callout, ErrorCallout } from './callout.tsx';
import { DismissButton, Modal, ModalBody, ModalFooter, ModalHeader } from './modal.tsx';
import { Spinner } from './status-icon.tsx';

interface Props<Request> {
  title: string;
  subject: ReactNode;
  /** The words of the button that sends it. */
  action: string;
  variant?: ButtonProps['variant'];
  /** Absent while the form is not complete. */
  request: Request | undefined;
  write: { isPending: boolean; error: Error | null; mutate(request: Request, then: { onSuccess(): void }): void };
  onClose(): void;
  children: ReactNode;
}

/** Sends one request, and closes when it has been accepted. */
export function FormDialog<Request>({
  title,
  subject,
  action,
  variant = 'primary',
  request,
  write,
  onClose,
  children,
}: Props<Request>): ReactNode {
  const isViewer = useSession().data?.identity.role === 'viewer';
  const isReady = request !== undefined && !write.isPending && !isViewer;
  return (
    <Modal isNarrow>
      <form
        className="contents"
        onSubmit={(event) => {
          event.preventDefault();
          if (isReady) write.mutate(request, { onSuccess: onClose });
        }}
      >
        <ModalHeader title={title}>{subject}</ModalHeader>
        <ModalBody>
          {isViewer && (
            <Callout tone="neutral" icon={Lock}>
              This needs the role operator, and you may only view.
            </Callout>
          )}
          {children}
        </ModalBody>
        <ModalFooter fields={<ErrorCallout error={write.error} />}>
          <DismissButton onDismiss={onClose}>Cancel</DismissButton>
          <Button type="submit" variant={variant} disabled={!isReady}>
            {write.isPending && <Spinner />}
            {action}
          </Button>
        </ModalFooter>
      </form>
    </Modal>
  );
}

interface DialogButtonProps extends ButtonProps {
  dialog(close: () => void): ReactNode;
  /** For a dense row, where a whole button would shout. */
  isQuiet?: boolean;
}

export function DialogButton({ dialog, isQuiet, ...props }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const opener = { 'aria-haspopup': 'dialog', onClick: () => setOpen(true), ...props } as const;
  return (
    <>
      {isQuiet ? <button type="button" className="link -my-0.5 shrink-0" {...opener} /> : <Button {...opener} />}
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
