import { type MouseEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { usePlotArea } from 'recharts';
import { formatInterval, formatSecond } from '../../lib/format.ts';
import { clamp, instantIn, type Span, scaleOf } from '../../lib/spans.ts';

/** A hand that moves less than this meant to click. */
const LEAST_DRAG_PX = 6;
const CHARACTER_WIDTH = 6.2;

interface Props {
  range: Span;
  onZoom(span: Span): void;
  onPick?(at: number, event: MouseEvent): void;
  /** Drawn from the plot's top left corner. */
  children?: ReactNode;
}

/** Covers a chart's plot, and turns a drag across it, by mouse or finger, into a span of time. */
export function DragZoom({ range, onZoom, onPick, children }: Props): ReactNode {
  const plot = usePlotArea();
  const surface = useRef<SVGRectElement>(null);
  const pressedAt = useRef<number>(undefined);
  const [pointer, setPointer] = useState<{ x: number; at: number; dragFrom?: number }>();
  if (!plot) return null;

  const xOf = ({ clientX }: MouseEvent): number =>
    clamp(clientX - (surface.current?.getBoundingClientRect().left ?? 0), 0, plot.width);
  const timeAt = scaleOf(range, plot.width).instantAt;
  const pointedAt = (event: MouseEvent): number => withinShape(event, timeAt(xOf(event)));
  const [left, right] = [pointer?.x ?? 0, pointer?.dragFrom ?? pointer?.x ?? 0].sort((a, b) => a - b) as [
    number,
    number,
  ];
  const isDragging = pointer?.dragFrom !== undefined;

  const move = (event: PointerEvent): void => {
    const [x, start] = [xOf(event), event.buttons === 1 ? pressedAt.current : undefined];
    const isDrag = start !== undefined && (isDragging || Math.abs(x - start) >= LEAST_DRAG_PX);
    if (isDrag) event.currentTarget.setPointerCapture(event.pointerId);
    setPointer({ x, at: pointedAt(event), dragFrom: isDrag ? start : undefined });
  };
  const leave = (): void => {
    pressedAt.current = undefined;
    setPointer(undefined);
  };
  const release = (event: PointerEvent): void => {
    if (isDragging && right - left >= LEAST_DRAG_PX) onZoom({ from: timeAt(left), to: timeAt(right) });
    else if (!isDragging && pressedAt.current !== undefined) onPick?.(pointedAt(event), event);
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
            {isDragging ? formatInterval(timeAt(left), timeAt(right)) : formatSecond(pointer.at)}
          </AxisLabel>
        </g>
      )}
    </g>
  );
}

/** A band or a mark may be drawn wider than its time. Pointing at it means a moment that belongs to it. */
function withinShape({ target }: MouseEvent, at: number): number {
  const shape = target instanceof Element ? target.closest<SVGElement>('[data-from]') : null;
  return shape ? instantIn({ from: Number(shape.dataset.from), to: Number(shape.dataset.to) }, at) : at;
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
