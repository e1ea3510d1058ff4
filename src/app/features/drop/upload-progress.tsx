import type { ReactNode } from 'react';
import { formatBytes } from '../../lib/format.ts';

export function UploadProgress({ sent, total }: { sent: number; total: number }): ReactNode {
  const isSent = sent >= total;
  return (
    <div>
      <div
        role="progressbar"
        aria-label="Upload"
        aria-valuenow={isSent ? undefined : sent}
        aria-valuemax={total}
        className="h-1.5 overflow-clip rounded-full bg-line"
      >
        <div
          className="h-full min-w-1.5 bg-accent transition-[width]"
          style={{ width: `${isSent ? 100 : (100 * sent) / total}%` }}
        />
      </div>
      <p className="mt-1.5 text-muted text-xs tabular-nums">
        {isSent ? 'Reading it and masking its secrets…' : `Sent ${formatBytes(sent)} of ${formatBytes(total)}`}
      </p>
    </div>
  );
}
