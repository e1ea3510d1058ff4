import clsx from 'clsx';
import { SearchX } from 'lucide-react';
import { type ReactNode, useDeferredValue, useEffect, useId, useMemo, useRef, useState } from 'react';
import { unique } from '../../../core/collections.ts';
import { serviceKey } from '../../../core/diff/report.ts';
import { Button } from '../../components/button.tsx';
import { Capped } from '../../components/capped.tsx';
import { ReadOnlyNote } from '../../components/offer-button.tsx';
import { SearchBox } from '../../components/search-box.tsx';
import { StatusTile } from '../../components/status-icon.tsx';
import { type Fleet, useCdnLabel } from '../../lib/queries.ts';
import { causesOf } from './causes.ts';
import { type FilterProps, isFiltering, NO_FILTER } from './filter.ts';
import { FilterBar } from './filter-bar.tsx';
import { RowList } from './row-list.tsx';
import { createIndexer, searchFleet } from './search.ts';
import { COLUMNS, ServiceRow } from './service-row.tsx';

const HEADINGS = ['Service', 'Verdicts', 'Worst problem', 'Last 24 h'];

export function ServiceList({ fleet, filter, onFilter }: FilterProps & { fleet: Fleet }): ReactNode {
  const titleId = useId();
  const section = useRef<HTMLElement>(null);
  const cdnLabel = useCdnLabel();
  const indexFleet = useMemo(() => createIndexer(cdnLabel), [cdnLabel]);
  const index = useMemo(() => indexFleet(fleet.services), [indexFleet, fleet.services]);
  const applied = useDeferredValue(filter);
  const { rows, counts } = useMemo(() => searchFleet(index, applied), [index, applied]);
  const statedOnce = useMemo(() => new Set(causesOf(fleet).flatMap(({ reasons }) => reasons)), [fleet]);
  const readOnlyReasons = useMemo(
    () => unique(rows.filter(({ offer }) => offer).flatMap(({ readOnlyReason }) => readOnlyReason ?? [])),
    [rows],
  );
  const [isLeaving, setIsLeaving] = useState(false);
  // Enter may come before the list has caught up with the letters.
  const isBehind = applied !== filter || (rows.length === 0 && !fleet.isWhole);
  useEffect(() => {
    if (!isLeaving || isBehind) return;
    section.current?.querySelector<HTMLElement>('[data-triage] a')?.focus();
    setIsLeaving(false);
  }, [isLeaving, isBehind]);
  const clear = (): void => onFilter(NO_FILTER);
  return (
    <section
      ref={section}
      aria-labelledby={titleId}
      className="flex min-w-0 flex-col overflow-clip rounded-xl border bg-surface shadow-card"
    >
      <header className="flex flex-wrap items-center gap-2 px-3 py-2.5 sm:px-4">
        <div className={clsx('flex flex-auto items-baseline gap-x-2.5', !isFiltering(filter) && 'max-sm:sr-only')}>
          <h2 id={titleId} className="font-semibold">
            Services
          </h2>
          <p role="status" className="text-muted tabular-nums">
            {statusOf(fleet, isFiltering(applied) ? rows.length : undefined)}
          </p>
          {isFiltering(filter) && (
            <button type="button" className="link" onClick={clear}>
              Clear filters
            </button>
          )}
        </div>
        <SearchBox
          label="Search services"
          placeholder="Name, hostname, address or id"
          value={filter.q ?? ''}
          onChange={(q) => onFilter({ q: q || undefined })}
          onLeave={() => setIsLeaving(true)}
        />
        <FilterBar counts={counts} filter={filter} onFilter={onFilter} />
      </header>
      {/* On a phone the rows come first, and a disabled button gives its reason when it is tapped. */}
      <div className="max-lg:order-last">
        <Capped items={readOnlyReasons} limit={3}>
          {(shown) => shown.map((reason) => <ReadOnlyNote key={reason} reason={reason} />)}
        </Capped>
      </div>
      {rows.length === 0 ? (
        fleet.isWhole && <NoMatch onClear={clear} />
      ) : (
        <div
          aria-hidden
          className={clsx(COLUMNS, 'hidden border-t bg-sunken px-4 py-1.5 font-medium text-muted text-xs lg:grid')}
        >
          {HEADINGS.map((heading) => (
            <span key={heading}>{heading}</span>
          ))}
        </div>
      )}
      <RowList rows={rows} fleetSize={fleet.summary.services}>
        {(row, item) => (
          <ServiceRow
            key={serviceKey(row)}
            row={row}
            item={item}
            cdn={cdnLabel(row.provider)}
            now={fleet.now}
            halted={fleet.halted.find(({ service }) => serviceKey(service) === serviceKey(row))}
            isReasonStated={statedOnce.has(row.unknownReason ?? '')}
          />
        )}
      </RowList>
    </section>
  );
}

/** `found` is absent when nothing is filtered. */
function statusOf({ summary, isWhole }: Fleet, found: number | undefined): string {
  const total = summary.services.toLocaleString();
  if (!isWhole) return found === undefined ? `Worst first, loading all ${total}…` : `Searching all ${total}…`;
  return found === undefined ? 'Worst first' : `${found.toLocaleString()} of ${total}`;
}

function NoMatch({ onClear }: { onClear(): void }): ReactNode {
  return (
    <div className="flex flex-col items-center border-t px-4 py-10 text-center">
      <StatusTile look={{ icon: SearchX, tone: 'neutral' }} />
      <p className="mt-3 font-semibold">No service matches these filters.</p>
      <p className="mb-4 text-muted">Only services that are in a state are listed here.</p>
      <Button onClick={onClear}>Show every service</Button>
    </div>
  );
}
