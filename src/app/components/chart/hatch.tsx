import type { ReactNode } from 'react';

export const HATCH_FILL = 'url(#hatch)';

/** Defines the fill for time without a good read: the SVG twin of the `hatched` class. */
export function HatchPattern(): ReactNode {
  return (
    <defs>
      <pattern id="hatch" width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect width="1" height="4" className="fill-line-strong" />
      </pattern>
    </defs>
  );
}
