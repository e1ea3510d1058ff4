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
