import { useNavigate, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Filter } from '../features/fleet/filter.ts';
import { FleetPage } from '../features/fleet/fleet-page.tsx';

export function FleetRoute(): ReactNode {
  const filter = useSearch({ from: '/' });
  const navigate = useNavigate({ from: '/' });
  const changeFilter = ({ page, ...change }: Filter): void =>
    void navigate({
      search: (search) => ({ ...search, ...change, page: page === 1 ? undefined : page }),
      replace: true,
      resetScroll: false,
    });
  return <FleetPage filter={filter} onFilter={changeFilter} />;
}
