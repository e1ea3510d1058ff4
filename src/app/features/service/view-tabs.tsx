import { Link, useSearch } from '@tanstack/react-router';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { ServiceRef } from '../../../core/diff/report.ts';
import { isReported } from '../../../core/reported/reported.ts';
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
export function ViewTabs({ service }: { service: ServiceRef }): ReactNode {
  const current = useViewName();
  // Of a plan, only the differences are kept.
  const names = SERVICE_VIEWS.filter((name) => name !== 'configuration' || !isReported(service));
  return (
    <nav
      aria-label="Views of this service"
      className="-mb-px flex flex-1 gap-x-1 overflow-x-auto max-sm:justify-between"
    >
      {names.map((name) => (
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
