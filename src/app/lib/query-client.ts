import { QueryClient } from '@tanstack/react-query';
import { SECOND } from '../../core/time/clock.ts';
import { isRefusal } from './api.ts';

export const POLL = 3 * SECOND;
export const BUSY_POLL = 0.6 * SECOND;

// By default the library pauses silently while the browser is offline, which would leave old verdicts on the screen.
const networkMode = 'always';

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode,
      refetchInterval: POLL,
      // In a hidden tab a retry waits until it is shown, and its title would learn nothing meanwhile.
      retry: (failures, error) => failures < 1 && !document.hidden && !isRefusal(error),
      retryDelay: 0.5 * SECOND,
      // A page that is opened again must not start from what was true minutes ago.
      gcTime: POLL,
    },
    mutations: { networkMode },
  },
});

/** How long ago the server last gave this very answer, in milliseconds. */
export function ageOfAnswer(answer: unknown): number | undefined {
  const [query] = queryClient.getQueryCache().findAll({ predicate: ({ state }) => state.data === answer });
  return query && Date.now() - query.state.dataUpdatedAt;
}
