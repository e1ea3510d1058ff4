import { keepPreviousData } from '@tanstack/react-query';
import { lazy, type ReactNode, useDeferredValue } from 'react';
import { FleetTimeline } from '../../../api/views.ts';
import { ChartBoundary } from '../../components/chart/chart-boundary.tsx';
import { Legend, textureItems, toneItem } from '../../components/chart/legend.tsx';
import { TimelineControls, TimelineFooter } from '../../components/chart/timeline-controls.tsx';
import { Panel, PanelNote } from '../../components/panel.tsx';
import { get } from '../../lib/api.ts';
import { formatInterval } from '../../lib/format.ts';
import { usePreferences } from '../../lib/preferences.ts';
import { queryOf } from '../../lib/query-string.ts';
import { SEVERITY } from '../../lib/status.ts';
import { usePoll } from '../../lib/use-poll.ts';
import { useRange } from '../../lib/use-range.ts';
import { EpisodesTable } from './episodes-table.tsx';
import { PeriodsTable } from './periods-table.tsx';
import { isReconstructed, STACK } from './slices.ts';

const EpisodesChart = lazy(() => import('./episodes-chart.tsx'));

const SEVERITIES = STACK.map((severity) => toneItem(SEVERITY[severity]));

export function EpisodesPanel(): ReactNode {
  const [range, { zoom }] = useRange();
  const isChart = usePreferences().timelineLayout === 'chart';
  const { data, error } = usePoll({
    queryKey: ['timeline', range],
    queryFn: () => get(`/timeline?${queryOf(range)}`, FleetTimeline),
    placeholderData: keepPreviousData,
  });
  const timeline = useDeferredValue(data);
  const textures = textureItems(data?.slices.some(isReconstructed) ? ['gap', 'reconstructed'] : ['gap']);
  return (
    <Panel
      title="Open problems"
      summary={data && range.from !== undefined ? formatInterval(data.from, data.to) : 'Counted field by field'}
      actions={<TimelineControls />}
    >
      {data && !isChart ? (
        <div>
          <EpisodesTable />
          <PeriodsTable slices={data.slices} onZoom={zoom} />
        </div>
      ) : (
        <div className="h-32 pt-3 pr-4 pb-1">
          {!data && error ? (
            <PanelNote>{error.message}</PanelNote>
          ) : (
            <ChartBoundary>{timeline && <EpisodesChart timeline={timeline} onZoom={zoom} />}</ChartBoundary>
          )}
        </div>
      )}
      {data && (
        <TimelineFooter range={data} legend={isChart && <Legend items={[...SEVERITIES, ...textures]} />}>
          {isChart && <p>Drag to zoom</p>}
        </TimelineFooter>
      )}
    </Panel>
  );
}
