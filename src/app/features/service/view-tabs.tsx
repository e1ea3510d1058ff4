import { Link, useSearch } from '@tanstack/react-router';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { SERVICE_VIEWS, type ServiceViewName, viewIn } from '../../lib/service-views.ts';

const LABELS: Record<ServiceViewName, string> = {
  changes: 'Changes',
  timeline: 'Timeline',
  configuration: 'Configuration',
  history: 'History',
};

export function useViewName(): ServiceViewName {
  return useSearch({ from: '/services/$provider/$id', select: viewIn });
}

/** Each view starts afresh, but for the range of time. */
export function ViewTabs(): ReactNode {
  const current = useViewName();
  return (
    <nav
      aria-label="Views of this service"
      className="-mb-px flex flex-1 gap-x-1 overflow-x-auto max-sm:justify-between"
    >
      {SERVICE_VIEWS.map((name) => (
        <Link
          key={name}
          to="."
          search={({ hours, from, to }) => ({ hours, from, to, view: name === 'changes' ? undefined : name })}
          resetScroll={false}
          activeOptions={{ exact: true, explicitUndefined: true }}
          aria-current={name === current ? 'page' : undefined}
          className={clsx(
            'border-b-2 px-2 py-2 font-medium -outline-offset-4 sm:px-3',
            name === current ? 'border-accent' : 'border-transparent text-muted hover:text-ink',
          )}
        >
          {LABELS[name]}
        </Link>
      ))}
    </nav>
  );
}
