import clsx from 'clsx';
import { Dialog } from 'radix-ui';
import { type KeyboardEvent as ReactKeyboardEvent, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { rememberFocus } from '../lib/focus.ts';
import { Button, type ButtonProps } from './button.tsx';

interface Props {
  isNarrow?: boolean;
  /** On a phone it hangs from the top, clear of the on-screen keyboard. */
  isAtTop?: boolean;
  /** For a dialog with nothing to lose: Escape or a click outside asks to close it. */
  onDismiss?(): void;
  /** It is gone, and the focus is back on the page. */
  onClosed?(): void;
  children: ReactNode;
}

/** Open while it is rendered. By default only its buttons and Escape close it: a stray click would lose what was typed. */
export function Modal({ isNarrow, isAtTop, onDismiss, onClosed, children }: Props): ReactNode {
  const [returnFocus] = useState(rememberFocus);
  return (
    <Dialog.Root open onOpenChange={onDismiss}>
      <Dialog.Portal>
        <Dialog.Overlay
          className={clsx(
            'fixed inset-0 z-40 flex justify-center bg-scrim sm:items-start sm:px-6',
            isAtTop ? 'items-start p-2 sm:py-[12dvh]' : 'items-end pt-4 sm:py-[5dvh]',
          )}
        >
          <Dialog.Content
            aria-modal
            onKeyDownCapture={ignoreHeldKey}
            onCloseAutoFocus={() => {
              returnFocus();
              onClosed?.();
            }}
            className={clsx(
              'flex max-h-full w-full min-w-0 flex-col overflow-clip border bg-surface shadow-float outline-none motion-safe:animate-appear',
              isAtTop ? 'rounded-2xl' : 'rounded-t-2xl sm:rounded-2xl',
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

/** A key that is still down from opening the dialog, or from its last stage, must not press what has the focus now. */
function ignoreHeldKey(event: ReactKeyboardEvent): void {
  const presses = event.key === 'Enter' || (event.key === ' ' && event.target instanceof HTMLButtonElement);
  if (event.repeat && presses) event.preventDefault();
}

export function ModalHeader({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <header className="border-b px-4 py-3 sm:px-5 sm:py-4">
      <Dialog.Title className="wrap-anywhere font-semibold text-base tracking-tight sm:text-lg/6">{title}</Dialog.Title>
      <Dialog.Description className="mt-1 text-muted">{children}</Dialog.Description>
    </header>
  );
}

export function ModalBody({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="scroll-shadow relative min-h-0 space-y-5 overflow-y-auto overscroll-contain p-4 -outline-offset-2 sm:p-5">
      {children}
    </div>
  );
}

export function ModalFooter({ fields, children }: { fields?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <footer className="space-y-3 border-t bg-sunken px-4 py-3.5 sm:px-5">
      {fields}
      <div className="flex flex-wrap items-center justify-end gap-2 max-sm:*:grow max-sm:[&_button]:min-h-11 max-sm:[&_button]:grow">
        {children}
      </div>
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
