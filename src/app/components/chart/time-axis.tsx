import type { ReactNode } from 'react';
import { useChartWidth, XAxis } from 'recharts';
import { useTimeZone } from '../../lib/preferences.ts';
import type { Span } from '../../lib/spans.ts';
import { ticksIn } from './ticks.ts';

export const TICK_STYLE = { fill: 'var(--color-muted)', fontSize: 11 };

const TICK_SPACING_PX = 80;

export function TimeAxis({ from, to }: Span): ReactNode {
  useTimeZone();
  const ticks = ticksIn({ from, to }, Math.max((useChartWidth() ?? 0) / TICK_SPACING_PX, 2));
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
