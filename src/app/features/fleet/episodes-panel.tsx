import { keepPreviousData } from '@tanstack/react-query';
import { lazy, type ReactNode } from 'react';
import { FleetTimeline } from '../../../api/views.ts';
import { ChartBoundary } from '../../components/chart/chart-boundary.tsx';
import { Legend } from '../../components/chart/legend.tsx';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { RangePicker } from '../../components/range-picker.tsx';
import { get } from '../../lib/api.ts';
import { SEVERITY } from '../../lib/status.ts';
import { usePoll } from '../../lib/use-poll.ts';
import { useRange } from '../../lib/use-range.ts';
import { STACK } from './slices.ts';

const EpisodesChart = lazy(() => import('./episodes-chart.tsx'));

export function EpisodesPanel(): ReactNode {
  const [hours] = useRange();
  const { data, error } = usePoll({
    queryKey: ['timeline', hours],
    queryFn: () => get(`/timeline?hours=${hours}`, FleetTimeline),
    placeholderData: keepPreviousData,
  });
  return (
    <Panel
      title="Open episodes"
      actions={
        <>
          <div className="max-md:order-last max-md:w-full md:mr-2">
            <Legend items={STACK.map((severity) => SEVERITY[severity])} />
          </div>
          <RangePicker />
        </>
      }
    >
      <div className="h-36 pt-3 pr-4 pb-1">
        {!data && error && <PanelNote>{error.message}</PanelNote>}
        <ChartBoundary>{data && <EpisodesChart timeline={data} />}</ChartBoundary>
      </div>
    </Panel>
  );
}
