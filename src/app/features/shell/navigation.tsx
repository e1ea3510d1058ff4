import { Link, useLocation } from '@tanstack/react-router';
import clsx from 'clsx';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { StatusIcon } from '../../components/status-icon.tsx';
import { useFleet } from '../../lib/queries.ts';

function tab(isCurrent: boolean): string {
  return clsx(
    '-mb-px flex items-center gap-1.5 border-y-2 border-t-transparent px-1.5 font-medium -outline-offset-4 sm:px-2.5',
    isCurrent ? 'border-b-accent' : 'border-b-transparent text-muted hover:text-ink',
  );
}

export function Navigation(): ReactNode {
  const path = useLocation({ select: ({ pathname }) => pathname });
  const hasFaults = Boolean(useFleet().data?.faults.length);
  return (
    <nav aria-label="Main" className="flex self-stretch sm:mx-2">
      <Link to="/" className={tab(path === '/' || path.startsWith('/services/'))}>
        Fleet
      </Link>
      <Link to="/activity" className={tab(path === '/activity')}>
        Activity
      </Link>
      <Link to="/holds" className={tab(path === '/holds')}>
        Holds
      </Link>
      <Link to="/sources" className={tab(path === '/sources')}>
        Sources
        {hasFaults && (
          <>
            <StatusIcon look={{ tone: 'warning', icon: TriangleAlert }} className="size-3.5" />
            <span className="sr-only">need attention</span>
          </>
        )}
      </Link>
    </nav>
  );
}
