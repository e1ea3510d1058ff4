import type { ReactNode } from 'react';

export function PageSkeleton(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="space-y-4 motion-safe:animate-pulse">
      <div className="h-14 w-72 rounded-lg bg-line" />
      <div className="h-24 rounded-xl border bg-surface" />
      <div className="h-44 rounded-xl border bg-surface" />
      <div className="h-72 rounded-xl border bg-surface" />
    </div>
  );
}

const ROW_WIDTHS = ['w-2/5', 'w-3/5', 'w-1/3', 'w-1/2', 'w-1/4'];

/** A panel of rows, for under a heading that is already there. */
export function ListSkeleton(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="rounded-xl border bg-surface shadow-card">
      <div className="divide-y motion-safe:animate-pulse">
        <div className="p-4">
          <div className="h-4 w-24 rounded bg-line" />
        </div>
        {ROW_WIDTHS.map((width) => (
          <div key={width} className="flex gap-3 p-4">
            <div className="size-4 rounded-full bg-line" />
            <div className="flex-1 space-y-2.5">
              <div className={`h-3.5 rounded bg-line ${width}`} />
              <div className="h-3 w-4/5 max-w-sm rounded bg-line/60" />
            </div>
          </div>
        ))}
      </div>
    </div>
  );
}
