import { type UseQueryOptions, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { isStreamed, LIVE_POLL, useIsLive } from './live/updates.ts';
import { POLL } from './query-client.ts';

export interface Poll<T> {
  data: T | undefined;
  /** The last failure, until a later attempt succeeds. `data` is then out of date. */
  error: Error | null;
}

/**
 * A query that polls slowly while the stream announces its changes, and whose error holds still: one with no data
 * forgets its error at each attempt, so the page would flicker.
 */
export function usePoll<T>(options: UseQueryOptions<T>): Poll<T> {
  const isAnnounced = useIsLive() && isStreamed(options.queryKey);
  const { refetchInterval: wanted = POLL } = options;
  const { data, error, isSuccess, isPlaceholderData } = useQuery({
    ...options,
    refetchInterval: (query) => {
      const interval = typeof wanted === 'function' ? wanted(query) : wanted;
      // No update says that a failed read would now succeed.
      return isAnnounced && interval === POLL && query.state.status === 'success' ? LIVE_POLL : interval;
    },
  });
  const [lastError, setLastError] = useState(error);
  const currentError = isSuccess && !isPlaceholderData ? null : (error ?? lastError);
  if (currentError !== lastError) setLastError(currentError);
  return { data, error: currentError };
}
