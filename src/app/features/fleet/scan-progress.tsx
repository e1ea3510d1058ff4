import type { ReactNode } from 'react';
import type { Progress } from '../../../api/views.ts';
import { MINUTE, SECOND } from '../../../core/time/clock.ts';
import { ProgressBar } from '../../components/progress-bar.tsx';
import { formatDuration } from '../../lib/format.ts';

/** A scan that is over this soon needs no estimate. */
const WORTH_ESTIMATING_MS = 15 * SECOND;

export function ScanProgress({ done, total, remainingMs = 0 }: Progress): ReactNode {
  return (
    <div className="flex items-center justify-center gap-2 tabular-nums">
      <ProgressBar label="Scan" done={done} total={total} className="h-1 w-20" />
      {total ? `Scanned ${done.toLocaleString()} of ${total.toLocaleString()}` : 'Reading states'}
      {remainingMs > WORTH_ESTIMATING_MS && `, about ${formatDuration(Math.ceil(remainingMs / MINUTE) * MINUTE)} to go`}
    </div>
  );
}
