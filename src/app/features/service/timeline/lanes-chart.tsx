import type { ReactNode } from 'react';
import { CartesianGrid, ComposedChart, DefaultZIndexes, usePlotArea, ZIndexLayer } from 'recharts';
import { HATCH_FILL, HatchPattern } from '../../../components/chart/hatch.tsx';
import { TimeAxis } from '../../../components/chart/time-axis.tsx';
import { Hint } from '../../../components/hint.tsx';
import { formatDuration, formatExactly, formatInterval } from '../../../lib/format.ts';
import { placeSpans, type Span, scaleThrough } from '../../../lib/spans.ts';
import type { Band, Lane } from './lanes.ts';

/** From the bottom of a lane to the middle of its bands. On a narrow screen its title takes the room above. */
const CENTRE = 18;
const CHARACTER_WIDTH = 7;

const SHAPES: Record<Lane['kind'], { height: number; leastWidth: number }> = {
  health: { height: 22, leastWidth: 16 },
  version: { height: 18, leastWidth: 6 },
  repairs: { height: 14, leastWidth: 14 },
  finding: { height: 12, leastWidth: 6 },
  difference: { height: 12, leastWidth: 6 },
};

interface Props {
  lanes: readonly Lane[];
  range: Span;
}

export default function LanesChart({ lanes, range }: Props): ReactNode {
  return (
    <ComposedChart
      responsive
      data={[{ at: range.from }, { at: range.to }]}
      margin={{}}
      accessibilityLayer={false}
      className="size-full"
    >
      <HatchPattern />
      <CartesianGrid horizontal={false} syncWithTicks stroke="var(--color-line)" className="max-md:hidden" />
      <TimeAxis {...range} />
      <ZIndexLayer zIndex={DefaultZIndexes.bar}>
        <Lanes lanes={lanes} range={range} />
      </ZIndexLayer>
    </ComposedChart>
  );
}

function Lanes({ lanes, range }: Props): ReactNode {
  const plot = usePlotArea();
  if (!plot) return null;
  const health = lanes.find(({ kind }) => kind === 'health')?.bands ?? [];
  const placedHealth = placeSpans(health, range, { width: plot.width, leastWidth: SHAPES.health.leastWidth });
  const scale = scaleThrough(placedHealth, range, plot.width);
  return lanes.map(({ key, kind, bands }, index) => {
    const { height, leastWidth } = SHAPES[kind];
    const placed =
      kind === 'health' ? placedHealth : placeSpans(bands, range, { width: plot.width, leastWidth, scale });
    const y = plot.y + ((index + 1) * plot.height) / lanes.length - CENTRE;
    return (
      <g key={key} transform={`translate(${plot.x} ${y})`}>
        {kind === 'health' ? (
          <rect y={-height / 2} width={plot.width} height={height} rx={3} fill={HATCH_FILL} />
        ) : (
          <line x2={plot.width} className="stroke-line" />
        )}
        {placed.map(({ span, x, width }) => (
          <Hint key={`${span.from} ${span.label}`} content={<BandDetails band={span} />}>
            <g data-tone={span.tone} transform={`translate(${x} 0)`} className="hover:brightness-95">
              <BandShape kind={kind} band={span} width={width} />
            </g>
          </Hint>
        ))}
      </g>
    );
  });
}

function BandShape({ kind, band, width }: { kind: Lane['kind']; band: Band; width: number }): ReactNode {
  if (kind === 'repairs') return <path d={`M${width / 2} -7l7 7-7 7-7-7z`} className="fill-tone-fill stroke-surface" />;
  const { height } = SHAPES[kind];
  const box = { y: -height / 2, width, height, rx: 3 };
  if (!band.tone) return <rect {...box} fill="transparent" />;
  const hasRoom = width >= band.label.length * CHARACTER_WIDTH + 6;
  return (
    <>
      <rect {...box} className={kind === 'version' ? 'fill-line stroke-surface' : 'fill-tone-fill stroke-surface'} />
      {hasRoom && (kind === 'health' || kind === 'version') && (
        <text
          x={width / 2}
          dy="0.35em"
          textAnchor="middle"
          className={`font-medium text-[11px] ${kind === 'version' ? 'fill-ink' : 'fill-on-fill'}`}
        >
          {band.label}
        </text>
      )}
    </>
  );
}

function BandDetails({ band: { label, from, to } }: { band: Band }): ReactNode {
  return (
    <>
      <p className="font-medium">{label}</p>
      <p className="text-muted tabular-nums">
        {from === to ? formatExactly(from) : `${formatInterval(from, to)} · ${formatDuration(to - from)}`}
      </p>
    </>
  );
}
