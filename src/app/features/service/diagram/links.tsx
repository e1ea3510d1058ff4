import clsx from 'clsx';
import type { ReactNode } from 'react';
import { type Curve, pathOf } from './geometry.ts';
import { keyOf, type Link } from './graph.ts';
import { DASHES, Mark, STATUS } from './looks.tsx';

interface Props {
  curves: readonly Curve[];
  height: number;
  /** The links on the highlighted path, if there is one. */
  lit: ReadonlySet<Link> | undefined;
}

/** For the eye only: each node lists its links in words. */
export function Links({ curves, height, lit }: Props): ReactNode {
  const rank = ({ link }: Curve): number => (link.status === 'same' ? Number(lit?.has(link) ?? 0) : 2);
  const fade = (link: Link): string => clsx('transition-opacity', lit && !lit.has(link) && 'opacity-25');
  return (
    <div aria-hidden className="pointer-events-none absolute inset-x-0 bottom-0 @max-4xl:hidden" style={{ height }}>
      <svg aria-hidden viewBox={`0 0 100 ${height}`} preserveAspectRatio="none" className="size-full overflow-visible">
        {curves
          .toSorted((a, b) => rank(a) - rank(b))
          .map((curve) => (
            <Stroke
              key={keyOf(curve.link)}
              path={pathOf(curve)}
              status={curve.link.status}
              isLit={lit?.has(curve.link)}
              className={fade(curve.link)}
            />
          ))}
      </svg>
      {curves.map(
        ({ link, mark }) =>
          mark &&
          link.status !== 'same' && (
            <span
              key={keyOf(link)}
              className="-translate-1/2 absolute z-10 rounded bg-surface"
              style={{ left: `${mark.x}%`, top: mark.y }}
            >
              <span className={clsx('flex', fade(link))}>
                <Mark look={STATUS[link.status]} />
              </span>
            </span>
          ),
      )}
    </div>
  );
}

interface StrokeProps {
  path: string;
  status: Link['status'];
  isLit?: boolean;
  className?: string;
}

export function Stroke({ path, status, isLit, className }: StrokeProps): ReactNode {
  const plainTone = isLit ? 'accent' : 'neutral';
  return (
    <path
      d={path}
      data-tone={status === 'same' ? plainTone : STATUS[status].tone}
      strokeWidth={status === 'same' && !isLit ? 1.25 : 2}
      strokeDasharray={DASHES[status]}
      strokeLinecap="round"
      vectorEffect="non-scaling-stroke"
      className={clsx('fill-none stroke-tone-fill', className)}
    />
  );
}
