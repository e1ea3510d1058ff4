import clsx from 'clsx';
import { lazy, type ReactNode } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import { Badge } from '../../../components/badge.tsx';
import { Capped } from '../../../components/capped.tsx';
import { ChartBoundary } from '../../../components/chart/chart-boundary.tsx';
import { Legend } from '../../../components/chart/legend.tsx';
import { Panel } from '../../../components/panel.tsx';
import { RangePicker } from '../../../components/range-picker.tsx';
import { splitAddress } from '../../../lib/address.ts';
import { formatInterval, formatMoment } from '../../../lib/format.ts';
import { SEVERITY } from '../../../lib/status.ts';
import { type Lane, lanesOf, rangeOf } from './lanes.ts';

const LanesChart = lazy(() => import('./lanes-chart.tsx'));

const LEGEND = [SEVERITY.critical, SEVERITY.high, SEVERITY.medium, SEVERITY.low];

export function TimelinePanel({ view }: { view: ServiceView }): ReactNode {
  const range = rangeOf(view);
  return (
    <Panel
      title="Timeline"
      summary={range.from > view.from && `No reads before ${formatMoment(view.observations[0]?.from ?? view.now)}`}
      actions={
        <>
          <div className="max-md:order-last max-md:w-full md:mr-2">
            <Legend items={LEGEND} />
          </div>
          <RangePicker />
        </>
      }
    >
      <Capped items={lanesOf(view)} limit={12}>
        {(lanes) => (
          // The words are a list, and the chart lies over it with one row of equal height for each item.
          <div className="relative mx-4 my-2 pb-6">
            <ul aria-label="Lanes">
              {lanes.map((lane) => (
                <LaneLabel key={lane.key} lane={lane} />
              ))}
            </ul>
            <div aria-hidden className="absolute inset-0 md:right-24 md:left-[26%]">
              <ChartBoundary>
                <LanesChart lanes={lanes} range={range} />
              </ChartBoundary>
            </div>
          </div>
        )}
      </Capped>
    </Panel>
  );
}

function LaneLabel({ lane: { kind, title, address, bands, standing } }: { lane: Lane }): ReactNode {
  return (
    <li className="flex h-14 items-start justify-between gap-3 pt-1 md:h-9 md:items-center md:pt-0">
      <div
        className="min-w-0 max-md:flex max-md:items-baseline max-md:gap-2 md:w-[26%] md:pr-4"
        title={[title, address].join('\n')}
      >
        <p
          className={clsx(
            'truncate',
            kind === 'difference' && 'font-mono text-xs/5',
            kind === 'health' && 'font-semibold',
            (kind === 'version' || kind === 'repairs') && 'text-muted',
          )}
        >
          {title}
        </p>
        {address && (
          <p className="truncate font-mono text-[0.625rem]/3 text-muted max-md:hidden">{splitAddress(address).name}</p>
        )}
      </div>
      {standing && <Badge tone={standing.tone}>{standing.label}</Badge>}
      <span className="sr-only">
        {bands
          .slice(-5)
          .map(({ label, from, to }) => `${label}, ${formatInterval(from, to)}`)
          .join('; ')}
      </span>
    </li>
  );
}
