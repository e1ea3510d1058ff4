import { useNavigate, useSearch } from '@tanstack/react-router';

interface ServedSearch {
  q?: string;
  only?: 'differences';
  /** The one whose history is open: its resource's key, and then its path. */
  field?: string[];
}

/** It lives in the URL. */
export function useServedSearch(): [search: ServedSearch, change: (changed: ServedSearch) => void] {
  const search = useSearch({
    from: '/services/$provider/$id',
    select: ({ q, only, field }) => ({ q, only, field }),
    structuralSharing: true,
  });
  const navigate = useNavigate();
  const change = (changed: ServedSearch): void =>
    void navigate({
      to: '.',
      search: (last) => ({ ...last, view: 'configuration', ...changed }),
      replace: true,
      resetScroll: false,
    });
  return [search, change];
}
