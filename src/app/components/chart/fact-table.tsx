import { MoveHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { Capped, type Rest } from '../capped.tsx';

interface Props<T> {
  caption: string;
  columns: readonly string[];
  rows: readonly T[];
  rest?: Rest;
  /** One `<tr>`. */
  children(row: T): ReactNode;
}

/** What a chart shows, for keyboards and screen readers. On a narrow screen it scrolls sideways. */
export function FactTable<T>({ caption, columns, rows, rest, children }: Props<T>): ReactNode {
  return (
    <div className="not-first:border-t">
      <div className="flex items-baseline justify-between px-4 py-2">
        <h3 className="font-medium">
          {caption}{' '}
          <span className="ml-1 font-normal text-muted">{(rest?.total ?? rows.length) || 'None in this range'}</span>
        </h3>
        {rows.length > 0 && <MoveHorizontal className="self-center text-muted md:hidden" />}
      </div>
      {rows.length > 0 && (
        <Capped items={rows} limit={10} rest={rest}>
          {(shown) => (
            <div className="relative overflow-x-auto">
              <table
                aria-label={caption}
                className="w-full whitespace-nowrap text-left text-xs/5 tabular-nums [&_:is(th,td)]:px-2 [&_:is(th,td)]:py-1.5 [&_tr>:first-child]:pl-4 [&_tr>:last-child]:pr-4 [&_tr]:border-t [&_tr]:align-top"
              >
                <thead className="bg-sunken text-muted">
                  <tr>
                    {columns.map((column) => (
                      <th key={column} scope="col" className="font-medium">
                        {column}
                      </th>
                    ))}
                  </tr>
                </thead>
                <tbody>{shown.map(children)}</tbody>
              </table>
            </div>
          )}
        </Capped>
      )}
    </div>
  );
}
