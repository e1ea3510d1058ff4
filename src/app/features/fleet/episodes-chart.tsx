import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, ReferenceArea, Tooltip, useActiveTooltipLabel, YAxis } from 'recharts';
import type { FleetTimeline } from '../../../api/views.ts';
import { count } from '../../../core/words.ts';
import { HATCH_FILL, HatchPattern } from '../../components/chart/hatch.tsx';
import { Swatch } from '../../components/chart/legend.tsx';
import { TICK_STYLE, TimeAxis } from '../../components/chart/time-axis.tsx';
import { formatInterval } from '../../lib/format.ts';
import { mergeSpans } from '../../lib/spans.ts';
import { SEVERITY } from '../../lib/status.ts';
import { isGap, openIn, type Slice, STACK } from './slices.ts';

export default function EpisodesChart({ timeline }: { timeline: FleetTimeline }): ReactNode {
  const slices = timeline.slices.map((slice) => ({ ...slice, at: (slice.from + slice.to) / 2 }));
  const gaps = mergeSpans(slices.filter(isGap), () => true);
  const peak = Math.max(0, ...slices.map(openIn));
  const top = Math.max(2, peak + (peak % 2));
  return (
    <BarChart
      responsive
      data={slices}
      barCategoryGap="8%"
      margin={{ top: 6 }}
      className="size-full"
      aria-label={`Open episodes over time, peaking at ${peak}. Use the arrow keys to move through time.`}
    >
      <HatchPattern />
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
          {openIn(slice) === 0 && 'No open episodes'}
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
      </p>
    </div>
  );
}
