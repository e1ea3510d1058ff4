// The server data that more than one feature needs.

import { FleetView, SessionView } from '../../api/views.ts';
import { MINUTE } from '../../core/clock.ts';
import { get } from './api.ts';
import { BUSY_POLL, POLL } from './query-client.ts';
import { syncClock } from './server-clock.ts';
import { type Poll, usePoll } from './use-poll.ts';

export function useSession(): Poll<SessionView> {
  return usePoll({
    queryKey: ['session'],
    queryFn: () => get('/session', SessionView),
    staleTime: MINUTE,
    refetchInterval: ({ state }) => (state.status === 'success' ? MINUTE : POLL),
  });
}

export function useFleet(): Poll<FleetView> {
  return usePoll({
    queryKey: ['fleet'],
    queryFn: () => get('/fleet', FleetView).then(syncClock),
    staleTime: POLL,
    refetchInterval: ({ state }) => (state.data?.scan.progress && !state.error ? BUSY_POLL : POLL),
    // The tab's title reports outages while another tab is in front.
    refetchIntervalInBackground: true,
  });
}

/** Why a provider's repairs cannot be used, if they cannot. */
export function useReadOnlyReason(provider: string): string | undefined {
  return useSession().data?.connections.find((connection) => connection.provider === provider)?.readOnlyReason;
}
