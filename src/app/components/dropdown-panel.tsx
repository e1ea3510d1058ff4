import { Popover } from 'radix-ui';
import { type ReactNode, type RefObject, useRef } from 'react';

export interface PanelProps extends Pick<Popover.PopoverContentProps, 'side' | 'align'> {
  label: string;
}

interface Props extends PanelProps {
  anchor: RefObject<HTMLButtonElement | null>;
  onClose(): void;
  children: ReactNode;
}

export function DropdownPanel({ label, anchor, onClose, ...content }: Props): ReactNode {
  const hasMovedOn = useRef(false);
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor virtualRef={anchor} />
      <Popover.Portal>
        <Popover.Content
          {...content}
          aria-label={label}
          sideOffset={6}
          collisionPadding={12}
          className="z-40 flex max-h-[min(24rem,var(--radix-popover-content-available-height))] w-72 flex-col rounded-lg border bg-surface shadow-float outline-none"
          onInteractOutside={(event) => {
            // The button closes it by itself.
            if (event.target instanceof Node && anchor.current?.contains(event.target)) event.preventDefault();
            else hasMovedOn.current = true;
          }}
          onCloseAutoFocus={() => hasMovedOn.current || anchor.current?.focus()}
        />
      </Popover.Portal>
    </Popover.Root>
  );
}
