import clsx from 'clsx';
import { Braces } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { Badge } from '../../../components/badge.tsx';
import { Capped } from '../../../components/capped.tsx';
import { ChartBoundary } from '../../../components/chart/chart-boundary.tsx';
import type { Span } from '../../../lib/spans.ts';
import { useRange } from '../../../lib/use-range.ts';
import { usePast } from '../past/use-past.ts';
import type { Lane } from './lanes.ts';

const LanesChart = lazy(() => import('./lanes-chart.tsx'));

interface Props {
  lanes: readonly Lane[];
  range: Span;
  /** Bands are drawn up to now, but a click beyond this read opens the read. */
  latestRead: number | undefined;
  onUnfold(resource: string): void;
}

export function LanesView({ lanes, range, latestRead, onUnfold }: Props): ReactNode {
  const [, { zoom }] = useRange();
  const { pins, open, compare } = usePast();
  const pick = (clicked: number, isSecond: boolean): void => {
    const at = Math.min(clicked, latestRead ?? clicked);
    if (isSecond && pins[0] !== undefined) compare(pins[0], at);
    else open(at);
  };
  return (
    <Capped items={lanes} limit={16}>
      {(shown) => (
        // The words are a list, and the chart lies over it with one row of equal height for each item.
        <div className="relative mx-4 my-2 pb-6">
          <ul aria-label="Lanes">
            {shown.map((lane) => (
              <LaneLabel key={lane.key} lane={lane} onUnfold={onUnfold} />
            ))}
          </ul>
          <div aria-hidden className="absolute inset-0 md:right-40 md:left-[26%]">
            <ChartBoundary>
              <LanesChart lanes={shown} range={range} pins={pins} onZoom={zoom} onPick={pick} />
            </ChartBoundary>
          </div>
        </div>
      )}
    </Capped>
  );
}

function LaneLabel({ lane, onUnfold }: { lane: Lane } & Pick<Props, 'onUnfold'>): ReactNode {
  const { key, kind, title, status, foldedCount = 0 } = lane;
  return (
    <li
      className={clsx(
        'flex h-13 items-start justify-between gap-3 pt-1 md:h-7.5 md:items-center md:pt-0',
        kind === 'resource' && '-mx-4 bg-sunken px-4',
      )}
    >
      <p title={title} className="flex min-w-0 items-center gap-1.5 md:w-[26%] md:pr-4">
        {kind === 'resource' && <Braces className="size-3.5 text-muted" />}
        <span
          // An address is cut at its start, since its end is what tells resources apart.
          dir={kind === 'resource' ? 'rtl' : undefined}
          className={clsx(
            'truncate',
            (kind === 'difference' || kind === 'resource') && 'font-mono text-xs/5',
            (kind === 'difference' || kind === 'finding') && 'md:pl-5',
            (kind === 'health' || kind === 'resource') && 'font-semibold',
            (kind === 'version' || kind === 'marks') && 'text-muted',
          )}
        >
          <bdi dir="ltr">{title}</bdi>
        </span>
      </p>
      {status && <Badge tone={status.tone}>{status.label}</Badge>}
      {foldedCount > 0 && (
        <button type="button" className="link relative z-10 shrink-0 text-xs/5" onClick={() => onUnfold(key)}>
          Show {foldedCount} more
        </button>
      )}
    </li>
  );
}
