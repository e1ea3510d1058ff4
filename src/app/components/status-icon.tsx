import clsx from 'clsx';
import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Look } from '../lib/status.ts';

/** For use beside the status's word. */
export function StatusIcon({ look, className }: { look: Omit<Look, 'label'>; className?: string }): ReactNode {
  const isSpinner = look.icon === LoaderCircle;
  return (
    <look.icon
      data-tone={look.tone}
      className={clsx('text-tone', isSpinner && 'motion-safe:animate-spin', className)}
    />
  );
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="motion-safe:animate-spin" />;
}

/** The larger form, on a tinted square. */
export function StatusTile({ look }: { look: Omit<Look, 'label'> }): ReactNode {
  return (
    <span data-tone={look.tone} className="grid size-9 shrink-0 place-items-center rounded-lg bg-tone-fill/15">
      <StatusIcon look={look} className="size-5" />
    </span>
  );
}
