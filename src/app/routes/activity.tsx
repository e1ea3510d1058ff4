import { useNavigate, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { ActivityPage } from '../features/activity/activity-page.tsx';
import type { Filter } from '../features/activity/filter.ts';

export function ActivityRoute(): ReactNode {
  const { kind, service, actor, q, hours, from, to } = useSearch({ from: '/activity' });
  const navigate = useNavigate({ from: '/activity' });
  const changeFilter = (change: Filter): void =>
    void navigate({ search: (search) => ({ ...search, ...change }), replace: true, resetScroll: false });
  return <ActivityPage filter={{ kind, service, actor, q, hours, from, to }} onFilter={changeFilter} />;
}
