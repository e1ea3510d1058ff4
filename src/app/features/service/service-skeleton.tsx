import type { ReactNode } from 'react';

/** The header, the status, the tabs and the first cards, where they will be. */
export function ServiceSkeleton(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="space-y-4 motion-safe:animate-pulse">
      <div className="space-y-2.5 pb-1">
        <div className="h-8 w-56 rounded-lg bg-line" />
        <div className="h-4 max-w-xl rounded bg-line" />
      </div>
      <div className="h-6 max-w-2xl rounded bg-line" />
      <div className="h-8 border-b" />
      <div className="h-36 rounded-xl border bg-surface" />
      <div className="h-72 rounded-xl border bg-surface" />
    </div>
  );
}
