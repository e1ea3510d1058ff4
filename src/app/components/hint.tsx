import { Tooltip } from 'radix-ui';
import { type ReactElement, type ReactNode, useState } from 'react';

/** Shows on hover and on focus. A touch screen has neither, so pressing a disabled button shows it too. */
export function Hint({ content, children }: { content: ReactNode; children: ReactElement }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <Tooltip.Root open={isOpen} onOpenChange={setIsOpen}>
      <Tooltip.Trigger asChild onClickCapture={({ currentTarget }) => setIsOpen(currentTarget.ariaDisabled === 'true')}>
        {children}
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content
          sideOffset={6}
          collisionPadding={12}
          className="z-50 max-w-xs rounded-lg border bg-surface px-3 py-2 text-xs/5 shadow-float"
        >
          {content}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
