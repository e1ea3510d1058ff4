import { Slot } from 'radix-ui';
import { type ReactElement, type ReactNode, useId, useState } from 'react';
import { later } from '../lib/later.tsx';

// Radix's tooltip cannot be fetched apart from its trigger, and would be a twelfth of the first screen's code.
const HintBubble = later(async () => (await import('./hint-bubble.tsx')).HintBubble);

interface Props {
  content: ReactNode;
  /** For a button that does nothing else. */
  showsOnPress?: boolean;
  children: ReactElement;
}

/** Shows on hover and on focus. A touch screen has neither, so pressing a disabled button shows it too. */
export function Hint({ content, showsOnPress, children }: Props): ReactNode {
  const id = useId();
  const [anchor, setAnchor] = useState<Element>();
  const hide = (): void => setAnchor(undefined);
  return (
    <>
      <Slot.Root
        aria-describedby={anchor && id}
        onPointerEnter={({ pointerType, currentTarget }) => pointerType === 'touch' || setAnchor(currentTarget)}
        onPointerLeave={({ pointerType }) => pointerType === 'touch' || hide()}
        onFocus={({ currentTarget }) => currentTarget.matches(':focus-visible') && setAnchor(currentTarget)}
        onBlur={hide}
        onClickCapture={({ currentTarget }) =>
          setAnchor(showsOnPress || currentTarget.ariaDisabled === 'true' ? currentTarget : undefined)
        }
      >
        {children}
      </Slot.Root>
      {anchor && (
        <HintBubble id={id} anchor={anchor} onDismiss={hide}>
          {content}
        </HintBubble>
      )}
    </>
  );
}
