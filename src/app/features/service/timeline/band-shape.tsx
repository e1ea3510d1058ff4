import type { ReactNode } from 'react';
import { unique } from '../../../../core/collections.ts';
import { TEXTURES, TexturedBox } from '../../../components/chart/textures.tsx';
import { Hint } from '../../../components/hint.tsx';
import { formatDuration, formatInterval } from '../../../lib/format.ts';
import { clamp, type Placed, type Scale } from '../../../lib/spans.ts';
import type { Band } from './bands.ts';

const CHARACTER_WIDTH = 7;

interface Props {
  placed: Placed<Band>;
  scale: Scale;
  height: number;
  isLabelled: boolean;
  /** A version is neither good nor bad, so its band stays in the background. */
  isQuiet: boolean;
}

export function BandShape({ placed, scale, height, isLabelled, isQuiet }: Props): ReactNode {
  const { span: band, x, width, isWidened } = placed;
  const room = Math.max(width - 1, 1);
  const [start, length] = [scale.xOf(band.from), scale.xOf(band.to) - scale.xOf(band.from)];
  // The phases of a widened band stretch with it.
  const offsetOf = (at: number): number =>
    isWidened ? (room * (scale.xOf(at) - start)) / length : clamp(scale.xOf(at) - x, 0, room);
  const boxes = band.phases.flatMap(({ from, to, texture }) => {
    if (length === 0) return { texture, x: 0, width: room };
    const [left, right] = [offsetOf(from), offsetOf(to)];
    return right > left ? { texture, x: left, width: right - left } : [];
  });
  const texture = band.phases[0]?.texture;
  const hasLabel = isLabelled && texture !== 'gap' && width >= band.label.length * CHARACTER_WIDTH + 10;
  const labelWidth = band.label.length * CHARACTER_WIDTH + 4;
  return (
    <Hint content={<BandDetails band={band} />}>
      <g
        data-tone={band.tone}
        data-from={band.from}
        data-to={band.to}
        transform={`translate(${x} 0)`}
        className="cursor-pointer hover:brightness-95"
      >
        <rect y={-height / 2} width={width} height={height} className="fill-surface" />
        <g opacity={isQuiet ? 0.4 : 1}>
          {boxes.map((box) => (
            <TexturedBox key={`${box.x} ${box.texture}`} {...box} height={height} />
          ))}
        </g>
        {hasLabel && texture === 'reconstructed' && (
          <rect x={(width - labelWidth) / 2} y={-7} width={labelWidth} height={14} rx={3} className="fill-surface" />
        )}
        {hasLabel && (
          <text
            x={width / 2}
            dy="0.35em"
            textAnchor="middle"
            className={`font-medium text-[11px] ${isQuiet || texture === 'reconstructed' ? 'fill-ink' : 'fill-on-fill'}`}
          >
            {band.label}
          </text>
        )}
      </g>
    </Hint>
  );
}

function BandDetails({ band: { label, from, to, facts = [], phases } }: { band: Band }): ReactNode {
  const textures = unique(phases.map(({ texture }) => texture)).filter((texture) => texture !== 'solid');
  return (
    <>
      <p className="wrap-anywhere font-medium">{label}</p>
      {facts.map((fact) => (
        <p key={fact}>{fact}</p>
      ))}
      <p className="text-muted tabular-nums">
        {formatInterval(from, to)} · {formatDuration(to - from)}
      </p>
      {textures.map((texture) => (
        <p key={texture} className="text-muted">
          {TEXTURES[texture].label}
          {phases.length > 1 && ' for a time'}. {TEXTURES[texture].meaning}.
        </p>
      ))}
    </>
  );
}
