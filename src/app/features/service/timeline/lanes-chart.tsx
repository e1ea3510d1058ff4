import type { ReactNode } from 'react';
import { CartesianGrid, ComposedChart, DefaultZIndexes, usePlotArea, ZIndexLayer } from 'recharts';
import { DragZoom } from '../../../components/chart/drag-zoom.tsx';
import { HATCH_FILL, Patterns } from '../../../components/chart/textures.tsx';
import { TimeAxis } from '../../../components/chart/time-axis.tsx';
import { clamp, type Span, scaleOf } from '../../../lib/spans.ts';
import { BandShape } from './band-shape.tsx';
import { placeBands } from './bands.ts';
import type { Lane } from './lanes.ts';
import { MARK_RADIUS, MarkShape } from './mark-shape.tsx';
import { clustersOf } from './marks.ts';

/** From the bottom of a lane to the middle of its bands. On a narrow screen its title takes the room above. */
const CENTRE = 15;
const HEIGHTS: Record<Lane['kind'], number> = {
  health: 22,
  version: 18,
  marks: 0,
  resource: 4,
  finding: 12,
  difference: 12,
};

interface Props {
  lanes: readonly Lane[];
  range: Span;
  /** The moment that is open, or the two that are compared. */
  pins: readonly number[];
  onZoom(span: Span): void;
  onPick(at: number, isSecond: boolean): void;
}

export default function LanesChart(props: Props): ReactNode {
  const { range } = props;
  return (
    <ComposedChart
      responsive
      data={[{ at: range.from }, { at: range.to }]}
      margin={{}}
      accessibilityLayer={false}
      className="size-full touch-pan-y select-none **:outline-none"
    >
      <Patterns />
      <CartesianGrid horizontal={false} syncWithTicks stroke="var(--color-line)" className="max-md:hidden" />
      <TimeAxis {...range} />
      <ZIndexLayer zIndex={DefaultZIndexes.label + 1}>
        <Lanes {...props} />
      </ZIndexLayer>
    </ComposedChart>
  );
}

function Lanes({ lanes, range, pins, onZoom, onPick }: Props): ReactNode {
  const plot = usePlotArea();
  if (!plot) return null;
  const { width, height } = plot;
  const scale = scaleOf(range, width);
  const xOfMark = (at: number): number => clamp(scale.xOf(at), MARK_RADIUS, width - MARK_RADIUS);
  return (
    <DragZoom range={range} onZoom={onZoom} onPick={(at, event) => onPick(at, event.shiftKey)}>
      {lanes.map(({ key, kind, bands, marks = [] }, index) => (
        <g key={key} transform={`translate(0 ${((index + 1) * height) / lanes.length - CENTRE})`}>
          {kind === 'health' ? (
            <rect y={-HEIGHTS.health / 2} width={width} height={HEIGHTS.health} rx={2} fill={HATCH_FILL} />
          ) : (
            <line x2={width} className="stroke-line" />
          )}
          {placeBands(bands, range, width).map((placed) => (
            <BandShape
              key={`${placed.span.from} ${placed.span.label}`}
              placed={placed}
              scale={scale}
              height={HEIGHTS[kind]}
              isLabelled={kind === 'health' || kind === 'version'}
              isQuiet={kind === 'version'}
            />
          ))}
          {clustersOf(marks, xOfMark, 2 * MARK_RADIUS).map((cluster) => (
            <MarkShape key={cluster.marks[0]?.id} {...cluster} />
          ))}
        </g>
      ))}
      {pins
        .filter((at) => at >= range.from && at <= range.to)
        .map((at) => (
          <path
            key={at}
            d={`M${clamp(scale.xOf(at), 1, width - 1)} ${height}V5l-4 -5h8l-4 5`}
            strokeWidth={1.5}
            className="pointer-events-none fill-accent stroke-accent"
          />
        ))}
    </DragZoom>
  );
}
