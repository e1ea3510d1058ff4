import clsx from 'clsx';
import { type ReactNode, useDeferredValue, useEffect, useId, useRef, useState } from 'react';
import type { FleetOverview } from '../../../api/fleet.ts';
import { perFacet } from '../../../api/fleet-filter.ts';
import { count } from '../../../core/text/words.ts';
import { PanelNote } from '../../components/panel.tsx';
import { SearchBox } from '../../components/search-box.tsx';
import type { PagePoll } from '../../lib/queries.ts';
import { type FilterProps, isFiltering, NO_FILTER, ROWS_PER_PAGE } from './filter.ts';
import { FilterBar } from './filter-bar.tsx';
import { Pager } from './pager.tsx';
import { ServiceRows } from './service-rows.tsx';
import { SortMenu } from './sort-menu.tsx';

const NO_COUNTS = perFacet(() => []);

interface Props extends FilterProps {
  fleet: FleetOverview;
  rows: PagePoll;
  isOutOfDate: boolean;
}

export function ServiceList({ fleet, rows, isOutOfDate, filter, onFilter }: Props): ReactNode {
  const titleId = useId();
  const section = useRef<HTMLElement>(null);
  // Deferred, a new answer is drawn in pieces, between which the page takes input.
  const page = useDeferredValue(rows.data);
  const isDoubted = useDeferredValue(isOutOfDate) || isOutOfDate;
  const isBehind = rows.isBehind || page !== rows.data;

  // The focus goes to a row only once the list has caught up with what was asked for.
  const [wanted, setWanted] = useState<{ row: 0 | -1; page: number }>();
  const shownPage = filter.page ?? 1;
  useEffect(() => {
    if (!wanted || isBehind || wanted.page !== shownPage) return;
    const links = section.current?.querySelectorAll<HTMLElement>('[data-triage] a') ?? [];
    [...links].at(wanted.row)?.focus();
    setWanted(undefined);
  }, [wanted, isBehind, shownPage]);

  // A link, or a repair, may leave the page beyond the last.
  const lastPage = Math.max(1, Math.ceil((page?.found ?? 0) / ROWS_PER_PAGE));
  useEffect(() => {
    if (page && !isBehind && shownPage > lastPage) onFilter({ page: lastPage });
  }, [page, isBehind, shownPage, lastPage, onFilter]);

  const turnTo = (next: number): void => {
    onFilter({ page: next });
    setWanted({ row: next > shownPage ? 0 : -1, page: next });
  };
  const clear = (): void => {
    onFilter(NO_FILTER);
    // The button goes with the filters.
    section.current?.querySelector<HTMLElement>('input[type=search]')?.focus();
  };
  // A phone then has no room to spare for the heading.
  const isPlain = !isFiltering(filter) && !filter.sort && lastPage === 1;
  return (
    <section
      ref={section}
      aria-labelledby={titleId}
      className="flex min-w-0 flex-col overflow-clip rounded-xl border bg-surface shadow-card"
    >
      <header className="flex flex-wrap items-center gap-2 px-3 py-2.5 sm:px-4">
        <div className={clsx('flex flex-auto items-baseline gap-x-2.5', isPlain && 'max-sm:not-focus-within:sr-only')}>
          <h2 id={titleId} className="font-semibold">
            Services
          </h2>
          <p role="status" className="text-muted tabular-nums empty:sr-only">
            {page &&
              isFiltering(filter) &&
              `${(page.found - page.foundShared).toLocaleString()} of ${fleet.summary.services.toLocaleString()}`}
            {page && page.foundShared > 0 && `, and ${count(page.foundShared, 'shared resource')}`}
          </p>
          <SortMenu filter={filter} onFilter={onFilter} />
          {isFiltering(filter) && (
            <button type="button" className="link" onClick={clear}>
              Clear filters
            </button>
          )}
        </div>
        <SearchBox
          label="Search services"
          placeholder="Name, hostname, URL or id"
          value={filter.q ?? ''}
          onChange={(q) => onFilter({ q: q || undefined })}
          onLeave={() => setWanted({ row: 0, page: shownPage })}
        />
        <FilterBar counts={page?.counts ?? NO_COUNTS} filter={filter} onFilter={onFilter} />
      </header>
      {page ? (
        <>
          <ServiceRows page={page} fleet={fleet} isDoubted={isDoubted} onClear={clear} />
          {lastPage > 1 && <Pager page={shownPage} found={page.found} onTurn={turnTo} />}
        </>
      ) : (
        <PanelNote>{rows.error ? 'The services could not be loaded.' : 'Loading…'}</PanelNote>
      )}
    </section>
  );
}
