import { type ComponentProps, type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { MoreButton } from './capped.tsx';
import { MOST_UNWINDOWED, Windowed } from './windowed.tsx';

interface Props<T> extends Omit<ComponentProps<typeof Windowed<T>>, 'isList'> {
  limit: number;
  /** What finding looks in. The browser's own search cannot see into a windowed list. */
  textOf(item: T): string;
}

/** The first rows of a list, and on request all of them: windowed, with a box to find one. */
export function LongList<T>({ items, limit, reveal = -1, textOf, ...props }: Props<T>): ReactNode {
  const [isAsked, setAsked] = useState(false);
  const [typed, setTyped] = useState('');
  const isWhole = isAsked || items.length <= limit || reveal >= limit;
  const canFind = isWhole && items.length > MOST_UNWINDOWED;
  const wanted = useDeferredValue(canFind ? typed.trim().toLowerCase() : '');
  const shown = useMemo(() => {
    if (!isWhole) return items.slice(0, limit);
    return wanted ? items.filter((item) => textOf(item).toLowerCase().includes(wanted)) : items;
  }, [items, isWhole, limit, wanted, textOf]);
  return (
    <>
      {canFind && (
        <div className="flex items-center gap-3 border-b px-4 py-2">
          <input
            type="search"
            aria-label={`Find in ${props.label.toLowerCase()}`}
            placeholder="Find a name or a value"
            className="input max-w-72"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <p aria-live="polite" className="shrink-0 text-muted text-xs tabular-nums">
            {wanted && `${shown.length.toLocaleString()} of `}
            {items.length.toLocaleString()} rows
          </p>
        </div>
      )}
      <Windowed {...props} key={wanted} isList items={shown} reveal={wanted ? undefined : reveal} />
      {!isWhole && <MoreButton onClick={() => setAsked(true)}>Show all {items.length.toLocaleString()}</MoreButton>}
    </>
  );
}
