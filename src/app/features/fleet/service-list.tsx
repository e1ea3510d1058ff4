import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { FleetView } from '../../../api/views.ts';
import { unique } from '../../../core/collections.ts';
import { serviceKey } from '../../../core/report.ts';
import { Capped, CappedList } from '../../components/capped.tsx';
import { ReadOnlyNote } from '../../components/offer-button.tsx';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { SearchBox } from '../../components/search-box.tsx';
import { useCdnLabel } from '../../lib/queries.ts';
import { causesOf } from './causes.ts';
import { applyFilter, type FilterProps } from './filter.ts';
import { COLUMNS, ServiceRow } from './service-row.tsx';

const HEADINGS = ['Service', 'CDN', 'Traffic', 'Configuration', 'Worst problem', 'Last 24 h'];

export function ServiceList({ fleet, filter, onFilter }: FilterProps & { fleet: FleetView }): ReactNode {
  const cdnLabel = useCdnLabel();
  const rows = applyFilter(fleet.services, filter, cdnLabel);
  const statedAbove = new Set(causesOf(fleet).flatMap(({ reasons }) => reasons));
  const readOnlyReasons = unique(rows.flatMap(({ offer, readOnlyReason }) => (offer && readOnlyReason) || []));
  const summary = (filter.health || filter.q) && (
    <>
      <span role="status">
        {rows.length} of {fleet.services.length}
      </span>
      <button type="button" className="link ml-2.5" onClick={() => onFilter({ health: undefined, q: undefined })}>
        Clear filters
      </button>
    </>
  );
  return (
    <Panel
      title="Services"
      summary={summary || 'Worst first'}
      actions={
        <SearchBox
          label="Search services"
          placeholder="Name, CDN, hostname or label"
          value={filter.q ?? ''}
          onChange={(q) => onFilter({ q: q || undefined })}
        />
      }
    >
      <div
        aria-hidden
        className={clsx(COLUMNS, 'hidden border-b bg-sunken px-4 py-1.5 font-medium text-muted text-xs')}
      >
        {HEADINGS.map((heading) => (
          <span key={heading} className="max-xl:last:hidden">
            {heading}
          </span>
        ))}
      </div>
      {rows.length === 0 && <PanelNote>No service matches these filters.</PanelNote>}
      <CappedList items={rows} limit={100}>
        {(row) => (
          <ServiceRow
            key={serviceKey(row)}
            row={row}
            cdn={cdnLabel(row.provider)}
            now={fleet.now}
            isReasonAbove={statedAbove.has(row.unknownReason ?? '')}
          />
        )}
      </CappedList>
      <Capped items={readOnlyReasons} limit={3}>
        {(shown) => shown.map((reason) => <ReadOnlyNote key={reason} reason={reason} />)}
      </Capped>
    </Panel>
  );
}
