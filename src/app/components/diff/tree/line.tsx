import clsx from 'clsx';
import type { HTMLAttributes, ReactNode } from 'react';

/** Deeper lines are indented no further, or a phone would have no room left. Their breadcrumbs still place them. */
const MOST_GUIDES = 6;

interface Props extends HTMLAttributes<HTMLElement> {
  depth: number;
  checkbox?: ReactNode;
}

/** A line of the tree: a column for its checkbox, a guide for each ancestor, and what it says. */
export function Line({ depth, checkbox, className, children, ...props }: Props): ReactNode {
  return (
    <div className={clsx('flex px-4', className)} {...props}>
      <div className="hidden w-6.5 shrink-0 pt-2 group-data-choosing/tree:flex">{checkbox}</div>
      {Array.from({ length: Math.min(depth, MOST_GUIDES) }, (_, level) => (
        <span key={level} className="ml-1.5 w-1.5 shrink-0 border-line-strong/70 border-l @2xl:w-3.5" />
      ))}
      <div className="min-w-0 flex-1">{children}</div>
    </div>
  );
}
