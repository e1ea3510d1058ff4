import clsx from 'clsx';
import { Dialog } from 'radix-ui';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Button, type ButtonProps } from './button.tsx';

interface Props {
  isNarrow?: boolean;
  children: ReactNode;
}

/** Open while it is rendered. Only its buttons and Escape close it: a stray click outside would lose what was typed. */
export function Modal({ isNarrow, children }: Props): ReactNode {
  const [opener] = useState(() => document.activeElement);
  return (
    <Dialog.Root open>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 flex items-end justify-center bg-scrim pt-4 sm:items-start sm:px-6 sm:py-[5dvh]">
          <Dialog.Content
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
            className={clsx(
              'flex max-h-full w-full flex-col overflow-clip rounded-t-2xl border bg-surface shadow-float outline-none motion-safe:animate-appear sm:rounded-2xl',
              isNarrow ? 'max-w-lg' : 'max-w-3xl',
            )}
          >
            {children}
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

export function ModalHeader({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <header className="border-b px-5 py-4">
      <Dialog.Title className="font-semibold text-lg/6 tracking-tight">{title}</Dialog.Title>
      <Dialog.Description className="mt-1 text-muted">{children}</Dialog.Description>
    </header>
  );
}

export function ModalBody({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="scroll-shadow relative min-h-0 space-y-5 overflow-y-auto p-5 -outline-offset-2">{children}</div>
  );
}

export function ModalFooter({ fields, children }: { fields?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <footer className="space-y-3 border-t bg-sunken px-5 py-3.5">
      {fields}
      <div className="flex flex-wrap items-center justify-end gap-2">{children}</div>
    </footer>
  );
}

/** The way out of a dialog. Escape does exactly what it does, and nothing while it is disabled. */
export function DismissButton({
  onDismiss,
  ...props
}: Omit<ButtonProps, 'onClick'> & { onDismiss(): void }): ReactNode {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key === 'Escape' && !event.isComposing && !props.disabled) onDismiss();
  });
  useEffect(() => {
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, []);
  return <Button aria-keyshortcuts="Escape" onClick={onDismiss} {...props} />;
}
