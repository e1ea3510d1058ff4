import { useNavigate, useSearch } from '@tanstack/react-router';

const DEFAULT_HOURS = 24;

/** How many hours the timelines look back. It lives in the URL. */
export function useRange(): [hours: number, setHours: (hours: number) => void] {
  const hours = useSearch({ from: '__root__', select: (search) => search.hours });
  const navigate = useNavigate();
  const setHours = (chosen: number): void =>
    void navigate({
      to: '.',
      search: (search) => ({ ...search, hours: chosen === DEFAULT_HOURS ? undefined : chosen }),
      replace: true,
      resetScroll: false,
    });
  return [hours ?? DEFAULT_HOURS, setHours];
}
