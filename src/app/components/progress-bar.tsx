import { clsx } from 'clsx';
import type { ReactNode } from 'react';

interface Props {
  label: string;
  done: number;
  total: number;
  className: string;
}

/** Before the total is known and once it is reached, nobody can say how far the work is. */
export function ProgressBar({ label, done, total, className }: Props): ReactNode {
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={done < total ? done : undefined}
      aria-valuemax={total}
      className={clsx('overflow-clip rounded-full bg-line-strong', className)}
    >
      <div
        className="h-full min-w-1 bg-accent transition-[width]"
        style={{ width: `${total && (100 * done) / total}%` }}
      />
    </div>
  );
}
