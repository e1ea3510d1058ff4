import { defaultRangeExtractor, useWindowVirtualizer } from '@tanstack/react-virtual';
import { type ComponentProps, type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import type { FleetRow } from '../../../api/views.ts';
import { unique } from '../../../core/collections.ts';
import { serviceKey } from '../../../core/diff/report.ts';

/** In a fleet of up to this size every row is in the page, where the browser's own search can find it. */
const MOST_UNWINDOWED = 100;
const USUAL_HEIGHT = 57;

interface Props {
  rows: readonly FleetRow[];
  /** Gives one `<li>`, with these attributes. */
  children(row: FleetRow, item: ComponentProps<'li'>): ReactNode;
}

export function RowList({ rows, fleetSize, children }: Props & { fleetSize: number }): ReactNode {
  if (fleetSize > MOST_UNWINDOWED) return <PageWindowed rows={rows}>{children}</PageWindowed>;
  return <ul>{rows.map((row) => children(row, {}))}</ul>;
}

function PageWindowed({ rows, children }: Props): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const [top, setTop] = useState(0);
  const [focusedKey, setFocusedKey] = useState<string>();

  // Whatever appears above the list moves it, and changes the height of the page as it does.
  useEffect(() => {
    const observer = new ResizeObserver(() => setTop((list.current?.getBoundingClientRect().top ?? 0) + scrollY));
    observer.observe(document.body);
    return () => observer.disconnect();
  }, []);

  const keyAt = useCallback((index: number) => (rows[index] ? serviceKey(rows[index]) : index), [rows]);
  const virtualizer = useWindowVirtualizer({
    count: rows.length,
    getItemKey: keyAt,
    estimateSize: () => USUAL_HEIGHT,
    scrollMargin: top,
    overscan: 4,
    useFlushSync: false,
    // The row that has the focus stays, or scrolling away would drop the keyboard's place.
    rangeExtractor: useCallback<typeof defaultRangeExtractor>(
      (range) => {
        const focused = focusedKey ? rows.findIndex((row) => serviceKey(row) === focusedKey) : -1;
        return unique([...defaultRangeExtractor(range), ...(focused < 0 ? [] : [focused])]).sort((a, b) => a - b);
      },
      [rows, focusedKey],
    ),
  });

  return (
    <ul ref={list} className="relative" style={{ height: virtualizer.getTotalSize() }}>
      {virtualizer.getVirtualItems().map(({ index, start }) => {
        const row = rows[index];
        const item = {
          ref: virtualizer.measureElement,
          'data-index': index,
          'aria-posinset': index + 1,
          'aria-setsize': rows.length,
          style: { position: 'absolute', insetInline: 0, top: start - top },
        } as const;
        return row && children(row, { ...item, onFocus: () => setFocusedKey(serviceKey(row)) });
      })}
    </ul>
  );
}
