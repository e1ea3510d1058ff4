import type { MouseEvent, ReactNode } from 'react';
import { CartesianGrid, ComposedChart, DefaultZIndexes, usePlotArea, ZIndexLayer } from 'recharts';
import { DragZoom } from '../../../components/chart/drag-zoom.tsx';
import { HATCH_FILL, Patterns } from '../../../components/chart/textures.tsx';
import { TimeAxis } from '../../../components/chart/time-axis.tsx';
import { clamp, type Placed, placeSpans, type Span, scaleThrough } from '../../../lib/spans.ts';
import { BandShape } from './band-shape.tsx';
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
const LEAST_WIDTH = 7;
/** Short spells of health are widened, which bends the scale. Together they may take this share of the track. */
const MOST_STRETCH = 0.06;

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
      <TimeAxis {...range} scaleFor={(width) => scaleThrough(placeHealth(props, width), range, width)} />
      <ZIndexLayer zIndex={DefaultZIndexes.label + 1}>
        <Lanes {...props} />
      </ZIndexLayer>
    </ComposedChart>
  );
}

function placeHealth({ lanes, range }: Pick<Props, 'lanes' | 'range'>, width: number): Placed<Lane['bands'][number]>[] {
  const health = lanes.find(({ kind }) => kind === 'health')?.bands ?? [];
  const leastWidth = clamp((width * MOST_STRETCH) / health.length, 2, 16);
  return placeSpans(health, range, { width, leastWidth });
}

function Lanes({ lanes, range, pins, onZoom, onPick }: Props): ReactNode {
  const plot = usePlotArea();
  if (!plot) return null;
  const { width, height } = plot;
  const placedHealth = placeHealth({ lanes, range }, width);
  const scale = scaleThrough(placedHealth, range, width);
  const xOfMark = (at: number): number => clamp(scale(at), MARK_RADIUS, width - MARK_RADIUS);
  return (
    <DragZoom
      range={range}
      scale={scale}
      onZoom={onZoom}
      onPick={(at, event) => onPick(within(event, at), event.shiftKey)}
    >
      {lanes.map(({ key, kind, bands, marks = [] }, index) => (
        <g key={key} transform={`translate(0 ${((index + 1) * height) / lanes.length - CENTRE})`}>
          {kind === 'health' ? (
            <rect y={-HEIGHTS.health / 2} width={width} height={HEIGHTS.health} rx={2} fill={HATCH_FILL} />
          ) : (
            <line x2={width} className="stroke-line" />
          )}
          {(kind === 'health' ? placedHealth : placeSpans(bands, range, { width, leastWidth: LEAST_WIDTH, scale })).map(
            (placed) => (
              <BandShape
                key={`${placed.span.from} ${placed.span.label}`}
                placed={placed}
                scale={scale}
                height={HEIGHTS[kind]}
                isLabelled={kind === 'health' || kind === 'version'}
                isQuiet={kind === 'version'}
              />
            ),
          )}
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
            d={`M${clamp(scale(at), 1, width - 1)} ${height}V5l-4 -5h8l-4 5`}
            strokeWidth={1.5}
            className="pointer-events-none fill-accent stroke-accent"
          />
        ))}
    </DragZoom>
  );
}

/** A band or a mark may be drawn wider than its time. A click on it means a moment that belongs to it. */
function within({ target }: MouseEvent, at: number): number {
  const shape = target instanceof Element ? target.closest<SVGElement>('[data-from]') : null;
  return shape ? clamp(at, Number(shape.dataset.from), Number(shape.dataset.to) - 1) : at;
}
