import type { ReactNode } from 'react';
import { CappedList } from '../../components/capped.tsx';
import { PanelNote } from '../../components/panel.tsx';
import type { Poll } from '../../lib/use-poll.ts';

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
  return (
    <CappedList items={data.services} limit={data.services.length} rest={{ total: data.found, onLimit }}>
      {children}
    </CappedList>
  );
}
