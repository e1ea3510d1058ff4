import { Tooltip } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

export function Hint({ content, children }: { content: ReactNode; children: ReactElement }): ReactNode {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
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
