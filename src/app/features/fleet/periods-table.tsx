import type { ReactNode } from 'react';
import { FactTable } from '../../components/chart/fact-table.tsx';
import { formatInterval } from '../../lib/format.ts';
import type { Span } from '../../lib/spans.ts';
import { SEVERITY } from '../../lib/status.ts';
import { isGap, periodsOf, type Slice, STACK } from './slices.ts';

const COLUMNS = [
  'Period',
  ...STACK.map((severity) => SEVERITY[severity].label),
  'Services read',
  'Unknown',
  'Known from',
];

export function PeriodsTable({ slices, onZoom }: { slices: readonly Slice[]; onZoom(span: Span): void }): ReactNode {
  // A live range slides, so only a row's place stays the same from one answer to the next.
  const rows = periodsOf(slices).map((period, place) => ({ ...period, place }));
  return (
    <FactTable caption="Periods" columns={COLUMNS} rows={rows}>
      {(period) => (
        <tr key={period.place}>
          <th scope="row">
            <button type="button" title="Zoom in on this period" className="link" onClick={() => onZoom(period)}>
              {formatInterval(period.from, period.to)}
            </button>
          </th>
          {isGap(period) ? (
            <td colSpan={COLUMNS.length - 1} className="text-muted">
              No good read
            </td>
          ) : (
            <>
              {STACK.map((severity) => (
                <td
                  key={severity}
                  data-tone={SEVERITY[severity].tone}
                  className={period[severity] > 0 ? 'font-semibold text-tone' : 'text-muted'}
                >
                  {period[severity]}
                </td>
              ))}
              <td>{period.read}</td>
              <td>{period.unknown}</td>
              <td>{period.isReconstructed ? 'The CDNs’ records' : 'Scans'}</td>
            </>
          )}
        </tr>
      )}
    </FactTable>
  );
}
