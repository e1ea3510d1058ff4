import { type ReactNode, useState } from 'react';

const MOST_PER_CLICK = 200;

export interface Rest {
  total: number;
  /** Asks for this many in all. */
  onLimit(limit: number): void;
}

interface Props<T> {
  items: readonly T[];
  limit: number;
  /** The index of an item that must be shown. */
  reveal?: number;
  /** Where `items` are only the first of a list that the server holds. */
  rest?: Rest;
  children(shown: readonly T[]): ReactNode;
}

/** Shows the first of many items, and more on request. */
export function Capped<T>({ items, limit, reveal = -1, rest, children }: Props<T>): ReactNode {
  const [extra, setExtra] = useState(0);
  const shown = rest ? items.length : Math.max(limit + extra, reveal + 1);
  const hidden = (rest?.total ?? items.length) - shown;
  const next = Math.min(hidden, MOST_PER_CLICK);
  return (
    <>
      {children(items.slice(0, shown))}
      {hidden > 0 && (
        <MoreButton
          onClick={() => (rest ? rest.onLimit(shown + MOST_PER_CLICK) : setExtra(shown - limit + MOST_PER_CLICK))}
        >
          Show {next} more{hidden > next && ` of ${hidden.toLocaleString()}`}
        </MoreButton>
      )}
    </>
  );
}

export function MoreButton({ onClick, children }: { onClick(): void; children: ReactNode }): ReactNode {
  return (
    <button
      type="button"
      className="block w-full not-first:border-t px-4 py-2 font-medium font-sans text-accent -outline-offset-2 hover:bg-sunken"
      onClick={onClick}
    >
      {children}
    </button>
  );
}

/** A capped list with a rule between its rows. `children` gives one `<li>`. */
export function CappedList<T>({
  children,
  ...props
}: Omit<Props<T>, 'children'> & { children(item: T): ReactNode }): ReactNode {
  return <Capped {...props}>{(shown) => <ul className="divide-y">{shown.map(children)}</ul>}</Capped>;
}
