import { type MouseEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { usePlotArea } from 'recharts';
import { formatInterval, formatSecond } from '../../lib/format.ts';
import { clamp, instantAt, type Scale, type Span, scaleThrough } from '../../lib/spans.ts';

/** A hand that moves less than this meant to click. */
const LEAST_DRAG_PX = 6;
const CHARACTER_WIDTH = 6.2;

interface Props {
  range: Span;
  /** Linear unless given. */
  scale?: Scale;
  onZoom(span: Span): void;
  /** For a click, which also gives the element that was hit. */
  onPick?(at: number, event: MouseEvent): void;
  /** Drawn from the plot's top left corner. */
  children?: ReactNode;
}

/** Covers a chart's plot, and turns a drag across it, by mouse or finger, into a span of time. */
export function DragZoom({ range, scale, onZoom, onPick, children }: Props): ReactNode {
  const plot = usePlotArea();
  const surface = useRef<SVGRectElement>(null);
  const pressedAt = useRef<number>(undefined);
  const [pointer, setPointer] = useState<{ x: number; dragFrom?: number }>();
  if (!plot) return null;

  const xOf = ({ clientX }: MouseEvent): number =>
    clamp(clientX - (surface.current?.getBoundingClientRect().left ?? 0), 0, plot.width);
  const timeAt = (x: number): number => instantAt(x, scale ?? scaleThrough([], range, plot.width), range);
  const [left, right] = [pointer?.x ?? 0, pointer?.dragFrom ?? pointer?.x ?? 0].sort((a, b) => a - b) as [
    number,
    number,
  ];
  const isDragging = pointer?.dragFrom !== undefined;

  const move = (event: PointerEvent): void => {
    const [x, start] = [xOf(event), event.buttons === 1 ? pressedAt.current : undefined];
    const isDrag = start !== undefined && (isDragging || Math.abs(x - start) >= LEAST_DRAG_PX);
    if (isDrag) event.currentTarget.setPointerCapture(event.pointerId);
    setPointer({ x, dragFrom: isDrag ? start : undefined });
  };
  const leave = (): void => {
    pressedAt.current = undefined;
    setPointer(undefined);
  };
  const release = (event: PointerEvent): void => {
    if (isDragging && right - left >= LEAST_DRAG_PX) onZoom({ from: timeAt(left), to: timeAt(right) });
    else if (!isDragging && pressedAt.current !== undefined) onPick?.(timeAt(xOf(event)), event);
    leave();
  };

  return (
    <g
      transform={`translate(${plot.x} ${plot.y})`}
      className="cursor-crosshair"
      onPointerDown={(event) => {
        pressedAt.current = event.button === 0 ? xOf(event) : undefined;
      }}
      onPointerMove={move}
      onPointerUp={release}
      onPointerCancel={leave}
      onPointerLeave={leave}
    >
      <rect ref={surface} width={plot.width} height={plot.height} fill="transparent" />
      {children}
      {pointer && (isDragging || onPick) && (
        <g className="pointer-events-none">
          <rect
            x={left}
            width={Math.max(right - left, 1)}
            height={plot.height}
            className={isDragging ? 'fill-accent/15 stroke-accent' : 'fill-muted'}
          />
          <AxisLabel x={(left + right) / 2} plot={plot}>
            {isDragging ? formatInterval(timeAt(left), timeAt(right)) : formatSecond(timeAt(left))}
          </AxisLabel>
        </g>
      )}
    </g>
  );
}

interface LabelProps {
  x: number;
  plot: { width: number; height: number };
  children: string;
}

function AxisLabel({ x, plot, children }: LabelProps): ReactNode {
  const width = children.length * CHARACTER_WIDTH + 12;
  return (
    <g transform={`translate(${clamp(x, width / 2, plot.width - width / 2)} ${plot.height + 12})`}>
      <rect x={-width / 2} y={-9} width={width} height={18} rx={4} className="fill-ink" />
      <text dy="0.35em" textAnchor="middle" className="fill-surface text-[11px] tabular-nums">
        {children}
      </text>
    </g>
  );
}
