import type { ReactNode } from 'react';

export function ScanProgress({ done, total }: { done: number; total: number }): ReactNode {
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
      {total ? `Scanned ${done} of ${total}` : 'Reading states'}
    </div>
  );
}
