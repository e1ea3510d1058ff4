import { useNavigate, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Filter } from '../features/fleet/filter.ts';
import { FleetPage } from '../features/fleet/fleet-page.tsx';

export function FleetRoute(): ReactNode {
  const filter = useSearch({ from: '/' });
  const navigate = useNavigate({ from: '/' });
  const changeFilter = (change: Filter): void =>
    void navigate({ search: (search) => ({ ...search, ...change }), replace: true, resetScroll: false });
  return <FleetPage filter={filter} onFilter={changeFilter} />;
}
