import type { ReactNode } from 'react';
import { HEALTHS } from '../../../core/diff/verdict.ts';

const NAME_WIDTHS = ['w-28', 'w-40', 'w-24', 'w-36', 'w-32', 'w-20'];

/** It has the shape of the page, so that little moves when the fleet arrives. */
export function FleetSkeleton(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="space-y-4 motion-safe:animate-pulse">
      <div className="space-y-2.5 pb-1.5">
        <div className="h-7 w-56 rounded-md bg-line" />
        <div className="h-3.5 w-72 rounded bg-line" />
      </div>
      <div className="grid grid-cols-5 gap-1.5 md:gap-3">
        {HEALTHS.map((health) => (
          <div key={health} className="h-15.5 rounded-xl border bg-surface" />
        ))}
      </div>
      <div className="h-53 rounded-xl border bg-surface max-lg:hidden" />
      <div className="rounded-xl border bg-surface pt-13">
        {NAME_WIDTHS.map((width) => (
          <div key={width} className="flex h-14 items-center gap-2.5 border-t px-4">
            <div className="size-4 rounded-full bg-line" />
            <div className={`h-3.5 rounded bg-line ${width}`} />
            <div className="ml-auto h-1 w-28 rounded bg-line" />
          </div>
        ))}
      </div>
    </div>
  );
}
