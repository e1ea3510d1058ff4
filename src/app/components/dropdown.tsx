import { type ComponentProps, type ReactNode, useRef, useState } from 'react';
import { later } from '../lib/later.tsx';
import type { PanelProps } from './dropdown-panel.tsx';

const DropdownPanel = later(async () => (await import('./dropdown-panel.tsx')).DropdownPanel);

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
      {isOpen && (
        <DropdownPanel {...panel} anchor={anchor} onClose={close}>
          {children(close)}
        </DropdownPanel>
      )}
    </>
  );
}
