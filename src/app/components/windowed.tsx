import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useRef } from 'react';

/** Up to this many rows are simply rendered, so that the browser's own search finds them. */
export const MOST_UNWINDOWED = 150;

interface Props<T> {
  items: readonly T[];
  /** Names the scrolling area. */
  label: string;
  /** A guess in pixels. Rows are measured as they appear. */
  rowHeight: number;
  /** The index of a row to scroll to. */
  reveal?: number;
  /** Whether the rows are announced as a list. */
  isList?: boolean;
  className?: string;
  keyOf(item: T): string | number;
  children(item: T): ReactNode;
}

/** Rows of any number and height. Of many, only those in view exist, so a row must keep nothing that matters. */
export function Windowed<T>(props: Props<T>): ReactNode {
  const { items, isList, className, keyOf, children } = props;
  if (items.length > MOST_UNWINDOWED) return <Window {...props} />;
  const [List, Row] = isList ? (['ul', 'li'] as const) : (['div', 'div'] as const);
  return (
    <List className={className}>
      {items.map((item) => (
        <Row key={keyOf(item)}>{children(item)}</Row>
      ))}
    </List>
  );
}

function Window<T>({ items, label, rowHeight, reveal = -1, isList, className, keyOf, children }: Props<T>): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
    useFlushSync: false,
  });
  // Only once: a later scan may move the row, and must not move the reader.
  const hasRevealed = useRef(false);
  useEffect(() => {
    if (reveal >= 0 && !hasRevealed.current) virtualizer.scrollToIndex(reveal, { align: 'center' });
    hasRevealed.current = reveal >= 0;
  }, [reveal, virtualizer]);

  const [List, Row] = isList ? (['ul', 'li'] as const) : (['div', 'div'] as const);
  const inView = virtualizer.getVirtualItems();
  return (
    <section
      ref={scroller}
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: What scrolls must be within the keyboard's reach.
      tabIndex={0}
      className="relative max-h-[65dvh] overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
    >
      <List className={className} style={{ height: virtualizer.getTotalSize(), paddingTop: inView[0]?.start }}>
        {inView.map(({ index }) => {
          const item = items[index];
          const place = isList && { 'aria-posinset': index + 1, 'aria-setsize': items.length };
          return (
            item !== undefined && (
              <Row key={keyOf(item)} ref={virtualizer.measureElement} data-index={index} {...place}>
                {children(item)}
              </Row>
            )
          );
        })}
      </List>
    </section>
  );
}
