import type { ReactNode } from 'react';
import type { Progress } from '../../../api/views.ts';
import { MINUTE, SECOND } from '../../../core/clock.ts';
import { formatDuration } from '../../lib/format.ts';

/** A scan that is over this soon needs no estimate. */
const WORTH_ESTIMATING_MS = 15 * SECOND;

export function ScanProgress({ done, total, remainingMs = 0 }: Progress): ReactNode {
  return (
    <div className="flex items-center justify-center gap-2 tabular-nums">
      <div
        role="progressbar"
        aria-label="Scan"
        aria-valuenow={total ? done : undefined}
        aria-valuemax={total}
        className="h-1 w-20 overflow-clip rounded-full bg-line-strong"
      >
        <div
          className="h-full min-w-1 bg-accent transition-[width]"
          style={{ width: `${total && (100 * done) / total}%` }}
        />
      </div>
      {total ? `Scanned ${done.toLocaleString()} of ${total.toLocaleString()}` : 'Reading states'}
      {remainingMs > WORTH_ESTIMATING_MS && `, about ${formatDuration(Math.ceil(remainingMs / MINUTE) * MINUTE)} to go`}
    </div>
  );
}
