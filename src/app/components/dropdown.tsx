import { type ComponentProps, type ReactNode, Suspense, useRef, useState } from 'react';
import { later } from '../lib/later.ts';
import type { PanelProps } from './dropdown-panel.tsx';

const DropdownPanel = later(() => import('./dropdown-panel.tsx'), 'DropdownPanel');

interface Props extends PanelProps {
  button: ComponentProps<'button'>;
  children(close: () => void): ReactNode;
}

/** A button, and a panel that it opens beside itself. */
export function Dropdown({ button, children, ...panel }: Props): ReactNode {
  const anchor = useRef<HTMLButtonElement>(null);
  const [isOpen, setIsOpen] = useState(false);
  const close = (): void => setIsOpen(false);
  return (
    <>
      <button
        {...button}
        ref={anchor}
        type="button"
        aria-haspopup="dialog"
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
      />
      <Suspense>
        {isOpen && (
          <DropdownPanel {...panel} anchor={anchor} onClose={close}>
            {children(close)}
          </DropdownPanel>
        )}
      </Suspense>
    </>
  );
}
