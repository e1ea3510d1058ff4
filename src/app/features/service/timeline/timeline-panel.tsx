import { GitCompareArrows } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ServiceView } from '../../../../api/views.ts';
import { unique } from '../../../../core/collections.ts';
import { serviceKey } from '../../../../core/diff/keys.ts';
import { Legend, type LegendItem, textureItems, toneItem } from '../../../components/chart/legend.tsx';
import { TimelineControls, TimelineFooter } from '../../../components/chart/timeline-controls.tsx';
import { Panel } from '../../../components/panel.tsx';
import { StatusIcon } from '../../../components/status-icon.tsx';
import { formatInterval, formatMoment } from '../../../lib/format.ts';
import { MARKS } from '../../../lib/marks.ts';
import { usePreferences } from '../../../lib/preferences.ts';
import { SEVERITY } from '../../../lib/status.ts';
import { useRange } from '../../../lib/use-range.ts';
import { latestMoments, latestVersions } from '../past/defaults.ts';
import { Past } from '../past/past.tsx';
import { usePast } from '../past/use-past.ts';
import { SharedPanel } from '../shared/shared-panel.tsx';
import { latestRead, rangeOf } from './bands.ts';
import { HistoryNotes } from './history-notes.tsx';
import { type Lane, lanesOf } from './lanes.ts';
import { LanesView } from './lanes-view.tsx';
import { Tables } from './tables.tsx';

/** The timeline, and below it the moment or the comparison that the URL names. */
export function TimelinePanel({ view }: { view: ServiceView }): ReactNode {
  const isZoomed = useRange()[0].from !== undefined;
  const isChart = usePreferences().serviceTimelineLayout === 'chart';
  const { show } = usePast();
  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(new Set());
  const range = rangeOf(view, isZoomed);
  const lanes = lanesOf(view, range, unfolded);
  const start = Math.min(view.observations[0]?.from ?? view.now, view.events[0]?.at ?? view.now);
  return (
    <>
      <Panel
        title="Timeline"
        summary={
          isZoomed
            ? formatInterval(range.from, range.to)
            : range.from > view.from && `Nothing is known before ${formatMoment(start)}`
        }
        actions={<TimelineControls layout="serviceTimelineLayout" />}
      >
        {isChart ? (
          <LanesView
            latestRead={view.verdicts.health === 'unknown' ? undefined : latestRead(view)}
            lanes={lanes}
            range={range}
            onUnfold={(key) => setUnfolded(new Set([...unfolded, key]))}
          />
        ) : (
          <Tables view={view} range={range} />
        )}
        <HistoryNotes view={view} range={range} />
        <TimelineFooter
          range={range}
          service={serviceKey(view.report)}
          legend={isChart && <Legend items={legendOf(lanes)} />}
        >
          {isChart && <p>Click for the diff then, drag to zoom</p>}
          <button
            type="button"
            className="link flex items-center gap-1"
            onClick={() => show(latestVersions(view) ?? latestMoments(view))}
          >
            <GitCompareArrows className="size-3.5" />
            Compare…
          </button>
        </TimelineFooter>
      </Panel>
      <Past view={view} range={range} />
      <SharedPanel view={view} isOnTimeline />
    </>
  );
}

/** Explains only what is drawn. */
function legendOf(lanes: readonly Lane[]): LegendItem[] {
  const fields = lanes.filter(({ kind }) => kind === 'difference' || kind === 'finding');
  const tones = fields.flatMap(({ bands }) => bands.map(({ tone }) => tone));
  const textures = lanes.flatMap(({ bands }) => bands.flatMap(({ phases }) => phases.map(({ texture }) => texture)));
  const looks = unique(lanes.flatMap(({ marks = [] }) => marks.map(({ kind }) => MARKS[kind])));
  return [
    ...[SEVERITY.critical, SEVERITY.high, SEVERITY.medium, SEVERITY.low]
      .filter(({ tone }) => tones.includes(tone))
      .map(toneItem),
    ...textureItems(['gap', ...textures]),
    ...looks.map((look) => ({ label: look.label, symbol: <StatusIcon look={look} className="size-3" /> })),
  ];
}
