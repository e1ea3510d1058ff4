import { useNavigate, useSearch } from '@tanstack/react-router';
import { viewIn } from '../../../lib/service-views.ts';

/** How much of a large diagram is shown. */
export interface Extent {
  find?: string;
  all?: true;
}

/** It lives in the URL. */
export function useExtent(): [extent: Extent, setExtent: (extent: Extent) => void] {
  const extent = useSearch({ from: '/services/$provider/$id' });
  const navigate = useNavigate();
  const setExtent = ({ find, all }: Extent): void =>
    void navigate({
      to: '.',
      search: (search) => ({ ...search, view: viewIn(extent), find, all }),
      replace: true,
      resetScroll: false,
    });
  return [extent, setExtent];
}
