import { Link, useLocation } from '@tanstack/react-router';
import clsx from 'clsx';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { StatusIcon } from '../../components/status-icon.tsx';
import { PAGES, pageAt } from '../../lib/pages.ts';
import { useFleet } from '../../lib/queries.ts';

export function Navigation(): ReactNode {
  const current = useLocation({ select: ({ pathname }) => pageAt(pathname)?.to });
  const { data: fleet } = useFleet();
  const hasFaults = Boolean(fleet?.faults.length || fleet?.hasCodeFault);
  return (
    <nav aria-label="Main" className="-mb-px flex min-w-0 flex-1 self-stretch overflow-x-auto max-sm:-ml-1.5 sm:mx-2">
      {PAGES.map(({ to, label }) => (
        <Link
          key={to}
          to={to}
          className={clsx(
            'relative flex items-center gap-1 border-y-2 border-t-transparent px-0.75 font-medium -outline-offset-4 max-sm:flex-auto max-sm:justify-center max-sm:text-xs sm:px-2.5',
            to === current ? 'border-b-accent' : 'border-b-transparent text-muted hover:text-ink',
          )}
        >
          {label}
          {to === '/sources' && hasFaults && (
            <>
              <StatusIcon look={{ tone: 'warning', icon: TriangleAlert }} className="size-3.5" />
              <span className="sr-only">need attention</span>
            </>
          )}
        </Link>
      ))}
    </nav>
  );
}
