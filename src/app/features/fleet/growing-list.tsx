import type { ReactNode } from 'react';
import { MoreButton } from '../../components/capped.tsx';
import { PanelNote } from '../../components/panel.tsx';
import type { Poll } from '../../lib/use-poll.ts';

const MOST_PER_CLICK = 200;

interface Props<T> {
  query: Poll<{ services: T[]; found: number }>;
  /** Asks the server for this many in all. */
  onLimit(limit: number): void;
  /** Gives one `<li>`. */
  children(service: T): ReactNode;
}

/** The first of a list that the server holds, and more on request. */
export function GrowingList<T>({ query: { data, error }, onLimit, children }: Props<T>): ReactNode {
  if (!data) return <PanelNote>{error?.message ?? 'Loading…'}</PanelNote>;
  const hidden = data.found - data.services.length;
  const next = Math.min(hidden, MOST_PER_CLICK);
  return (
    <>
      <ul className="divide-y">{data.services.map(children)}</ul>
      {hidden > 0 && (
        <MoreButton onClick={() => onLimit(data.services.length + MOST_PER_CLICK)}>
          Show {next} more{hidden > next && ` of ${hidden.toLocaleString()}`}
        </MoreButton>
      )}
    </>
  );
}
