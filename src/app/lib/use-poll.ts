import { type UseQueryOptions, useQuery } from '@tanstack/react-query';
import { useState } from 'react';

export interface Poll<T> {
  data: T | undefined;
  /** The last failure, until a later attempt succeeds. `data` is then out of date. */
  error: Error | null;
}

/** A query whose error holds still. One with no data forgets its error at each attempt, so the page would flicker. */
export function usePoll<T>(options: UseQueryOptions<T>): Poll<T> {
  const { data, error, isSuccess, isPlaceholderData } = useQuery(options);
  const [lastError, setLastError] = useState(error);
  const currentError = isSuccess && !isPlaceholderData ? null : (error ?? lastError);
  if (currentError !== lastError) setLastError(currentError);
  return { data, error: currentError };
}
