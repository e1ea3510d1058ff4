import type { ReactNode } from 'react';
import { useChartWidth, XAxis } from 'recharts';
import { useTimeZone } from '../../lib/preferences.ts';
import type { Scale, Span } from '../../lib/spans.ts';
import { ticksIn } from './ticks.ts';

export const TICK_STYLE = { fill: 'var(--color-muted)', fontSize: 11 };

const TICK_SPACING_PX = 80;

/** `scaleFor` is for a chart that does not place its instants evenly. The ticks then follow it. */
export function TimeAxis({ from, to, scaleFor }: Span & { scaleFor?(width: number): Scale }): ReactNode {
  useTimeZone();
  const width = useChartWidth() ?? 0;
  const scale = width > 0 ? scaleFor?.(width) : undefined;
  const drawnAt = (instant: number): number => (scale ? from + ((to - from) * scale(instant)) / width : instant);
  const even = ticksIn({ from, to }, Math.max(width / TICK_SPACING_PX, 2));
  const ticks = new Map([...even].map(([instant, label]) => [drawnAt(instant), label]));
  return (
    <XAxis
      type="number"
      dataKey="at"
      domain={[from, to]}
      allowDataOverflow
      ticks={[...ticks.keys()]}
      interval={0}
      tickFormatter={(tick: number) => ticks.get(tick) ?? ''}
      tick={TICK_STYLE}
      tickSize={4}
      height={24}
      stroke="var(--color-line-strong)"
    />
  );
}
