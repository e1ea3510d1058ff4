import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';

interface Props {
  id: string;
  anchor: Element;
  onDismiss(): void;
  children: ReactNode;
}

export function HintBubble({ anchor, onDismiss, ...content }: Props): ReactNode {
  const leaveFocus = (event: Event): void => event.preventDefault();
  return (
    <Popover.Root open>
      <Popover.Anchor virtualRef={{ current: anchor }} />
      <Popover.Portal>
        <Popover.Content
          {...content}
          role="tooltip"
          side="top"
          sideOffset={6}
          collisionPadding={12}
          hideWhenDetached
          className="pointer-events-none z-50 max-w-xs rounded-lg border bg-surface px-3 py-2 text-xs/5 shadow-float"
          onOpenAutoFocus={leaveFocus}
          onCloseAutoFocus={leaveFocus}
          onEscapeKeyDown={onDismiss}
          onPointerDownOutside={({ target }) => (target instanceof Node && anchor.contains(target)) || onDismiss()}
        />
      </Popover.Portal>
    </Popover.Root>
  );
}
