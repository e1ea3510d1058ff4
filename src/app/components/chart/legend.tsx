import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Tone } from '../../lib/status.ts';

/** With no tone, it stands for a gap. */
export function Swatch({ tone }: { tone?: Tone }): ReactNode {
  return (
    <span
      data-tone={tone}
      className={clsx('size-2.5 shrink-0 rounded-xs', tone ? 'bg-tone-fill' : 'hatched border border-line-strong')}
    />
  );
}

export function Legend({ items }: { items: readonly { label: string; tone?: Tone }[] }): ReactNode {
  return (
    <ul aria-label="Legend" className="flex flex-wrap gap-x-2 gap-y-1 text-muted text-xs sm:gap-x-3.5">
      {[...items, { label: 'No good read' }].map(({ label, tone }) => (
        <li key={label} className="flex items-center gap-1 sm:gap-1.5">
          <Swatch tone={tone} />
          {label}
        </li>
      ))}
    </ul>
  );
}
