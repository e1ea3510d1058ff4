import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

/** For a button that has `aria-expanded`. */
export function Chevron({ isOpen, className }: { isOpen: boolean; className?: string }): ReactNode {
  return (
    <ChevronRight className={clsx('size-3.5 motion-safe:transition-transform', isOpen && 'rotate-90', className)} />
  );
}
