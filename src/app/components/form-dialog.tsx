import { Lock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, type ButtonProps, QuietButton } from './button.tsx';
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
  /** From `useWrite`. */
  write: { isPending: boolean; error: Error | null; mutate(request: Request, then: { onSuccess(): void }): void };
  /** Why it cannot be sent, however it is filled in. */
  disabledBecause?: string;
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
  disabledBecause,
  onClose,
  children,
}: Props<Request>): ReactNode {
  const isReady = request !== undefined && !write.isPending && !disabledBecause;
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
        <ModalBody>{children}</ModalBody>
        <ModalFooter
          fields={
            disabledBecause ? (
              <Callout role="status" tone="neutral" icon={Lock}>
                {disabledBecause}
              </Callout>
            ) : (
              <ErrorCallout error={write.error} />
            )
          }
        >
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
  isQuiet?: boolean;
}

export function DialogButton({ dialog, isQuiet, variant, ...props }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const opener = { 'aria-haspopup': 'dialog', onClick: () => setOpen(true), ...props } as const;
  return (
    <>
      {isQuiet ? <QuietButton className="-my-0.5 shrink-0" {...opener} /> : <Button variant={variant} {...opener} />}
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
