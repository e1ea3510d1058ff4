import { type ReactNode, useState } from 'react';

const MOST_PER_CLICK = 200;

interface Props<T> {
  items: readonly T[];
  limit: number;
  children(shown: readonly T[]): ReactNode;
}

/** Shows the first of many items, and more on request. */
export function Capped<T>({ items, limit, children }: Props<T>): ReactNode {
  const [extra, setExtra] = useState(0);
  const hidden = items.length - limit - extra;
  const next = Math.min(hidden, MOST_PER_CLICK);
  return (
    <>
      {children(items.slice(0, limit + extra))}
      {hidden > 0 && (
        <button
          type="button"
          className="block w-full border-t px-4 py-2 font-medium font-sans text-accent -outline-offset-2 hover:bg-sunken"
          onClick={() => setExtra(extra + MOST_PER_CLICK)}
        >
          Show {next} more{hidden > next && ` of ${hidden.toLocaleString()}`}
        </button>
      )}
    </>
  );
}

/** A capped list with a rule between its rows. `children` gives one `<li>`. */
export function CappedList<T>({
  children,
  ...props
}: Omit<Props<T>, 'children'> & { children(item: T): ReactNode }): ReactNode {
  return <Capped {...props}>{(shown) => <ul className="divide-y">{shown.map(children)}</ul>}</Capped>;
}
