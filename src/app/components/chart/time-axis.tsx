import type { ReactNode } from 'react';
import { useChartWidth, XAxis } from 'recharts';
import { DAY, HOUR, MINUTE } from '../../../core/clock.ts';
import { formatClock, formatDate } from '../../lib/format.ts';
import type { Span } from '../../lib/spans.ts';

export const TICK_STYLE = { fill: 'var(--color-muted)', fontSize: 11 };

const TICK_SPACING_PX = 72;
const STEPS = [
  ...[1, 2, 5, 10, 15, 30].map((minutes) => minutes * MINUTE),
  ...[1, 2, 3, 6, 12].map((hours) => hours * HOUR),
  ...[1, 2, 7, 14, 30].map((days) => days * DAY),
];

export function TimeAxis({ from, to }: Span): ReactNode {
  const mostTicks = Math.max((useChartWidth() ?? 0) / TICK_SPACING_PX, 2);
  const step = STEPS.find((candidate) => (to - from) / candidate <= mostTicks) ?? 90 * DAY;
  // Ticks fall on round local times, and keep clear of the ends, where their labels would be cut.
  const zone = new Date(to).getTimezoneOffset() * MINUTE;
  const margin = (to - from) / mostTicks / 4;
  const ticks: number[] = [];
  for (let tick = Math.ceil((from + margin - zone) / step) * step + zone; tick < to - margin; tick += step)
    ticks.push(tick);
  return (
    <XAxis
      type="number"
      dataKey="at"
      domain={[from, to]}
      allowDataOverflow
      ticks={ticks}
      interval={0}
      tickFormatter={(tick: number) => ((tick - zone) % DAY === 0 ? formatDate(tick) : formatClock(tick))}
      tick={TICK_STYLE}
      tickSize={4}
      height={24}
      stroke="var(--color-line-strong)"
    />
  );
}
