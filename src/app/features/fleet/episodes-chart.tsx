import { Fragment, type ReactNode } from 'react';
import {
  Bar,
  BarChart,
  CartesianGrid,
  DefaultZIndexes,
  ReferenceArea,
  Tooltip,
  useActiveTooltipLabel,
  YAxis,
  ZIndexLayer,
} from 'recharts';
import type { FleetTimeline } from '../../../api/views.ts';
import { count } from '../../../core/text/words.ts';
import { DragZoom } from '../../components/chart/drag-zoom.tsx';
import { Swatch } from '../../components/chart/legend.tsx';
import { DOTS_FILL, HATCH_FILL, Patterns, STIPPLE_FILL } from '../../components/chart/textures.tsx';
import { TICK_STYLE, TimeAxis } from '../../components/chart/time-axis.tsx';
import { formatInterval } from '../../lib/format.ts';
import { mergeSpans, type Span } from '../../lib/spans.ts';
import { SEVERITY } from '../../lib/status.ts';
import { isGap, isReconstructed, openIn, type Slice, STACK } from './slices.ts';

interface Props {
  timeline: FleetTimeline;
  onZoom(span: Span): void;
}

export default function EpisodesChart({ timeline, onZoom }: Props): ReactNode {
  const slices = timeline.slices.map((slice) => ({ ...slice, at: (slice.from + slice.to) / 2 }));
  const gaps = mergeSpans(slices.filter(isGap), () => true);
  const reconstructed = mergeSpans(slices.filter(isReconstructed), () => true);
  const peak = Math.max(0, ...slices.map(openIn));
  const top = Math.max(2, peak + (peak % 2));
  return (
    <BarChart
      responsive
      data={slices}
      barCategoryGap="8%"
      margin={{ top: 6 }}
      className="size-full touch-pan-y select-none"
      aria-label={`Open problems over time, peaking at ${peak}. Use the arrow keys to move through time.`}
    >
      <Patterns />
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <TimeAxis from={slices[0]?.from ?? timeline.from} to={slices.at(-1)?.to ?? timeline.to} />
      <YAxis
        width={40}
        domain={[0, top]}
        ticks={[0, top / 2, top]}
        interval={0}
        tick={TICK_STYLE}
        axisLine={false}
        tickLine={false}
      />
      {gaps.map(({ from, to }) => (
        <ReferenceArea key={from} x1={from} x2={to} fill={HATCH_FILL} fillOpacity={0.7} />
      ))}
      {reconstructed.map(({ from, to }) => (
        <Fragment key={from}>
          <ReferenceArea x1={from} x2={to} fill={STIPPLE_FILL} fillOpacity={1} />
          <ReferenceArea x1={from} x2={to} fill={DOTS_FILL} fillOpacity={1} zIndex={DefaultZIndexes.bar + 1} />
        </Fragment>
      ))}
      {STACK.map((severity) => (
        <Bar
          key={severity}
          stackId="open"
          dataKey={(slice: Slice) => (isGap(slice) ? null : slice[severity])}
          data-tone={SEVERITY[severity].tone}
          fill="var(--tone-fill)"
          isAnimationActive={false}
        />
      ))}
      <ZIndexLayer zIndex={DefaultZIndexes.label}>
        <DragZoom range={timeline} onZoom={onZoom} />
      </ZIndexLayer>
      <Tooltip
        filterNull={false}
        isAnimationActive={false}
        cursor={{ fill: 'var(--color-muted)', fillOpacity: 0.15 }}
        wrapperStyle={{ zIndex: 10 }}
        content={<SliceTooltip slices={slices} />}
      />
    </BarChart>
  );
}

function SliceTooltip({ slices }: { slices: readonly (Slice & { at: number })[] }): ReactNode {
  const hovered = useActiveTooltipLabel();
  const slice = slices.find(({ at }) => at === hovered);
  if (!slice) return null;
  return (
    <div role="status" className="rounded-lg border bg-surface px-3 py-2 text-xs/5 tabular-nums shadow-float">
      <p className="font-medium">{formatInterval(slice.from, slice.to)}</p>
      {!isGap(slice) && (
        <p className="flex gap-3">
          {openIn(slice) === 0 && 'No open problems'}
          {STACK.filter((severity) => slice[severity] > 0).map((severity) => (
            <span key={severity} className="flex items-center gap-1.5">
              <Swatch tone={SEVERITY[severity].tone} />
              {slice[severity]} {severity}
            </span>
          ))}
        </p>
      )}
      <p className="text-muted">
        {isGap(slice) ? 'No good read' : `${count(slice.read, 'service')} read`}
        {slice.unknown > 0 && `, ${slice.unknown} unknown`}
        {isReconstructed(slice) && ' · from the CDNs’ records'}
      </p>
    </div>
  );
}
