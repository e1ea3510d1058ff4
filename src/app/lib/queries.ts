// The server data that more than one feature needs.
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { FleetView, SessionView } from '../../api/views.ts';
import { MINUTE } from '../../core/clock.ts';
import { get } from './api.ts';
import { BUSY_POLL, POLL } from './query-client.ts';
import { syncClock } from './server-clock.ts';

export function useSession(): UseQueryResult<SessionView> {
  return useQuery({
    queryKey: ['session'],
    queryFn: () => get('/session', SessionView),
    staleTime: MINUTE,
    refetchInterval: ({ state }) => (state.status === 'success' ? MINUTE : POLL),
  });
}

export function useFleet(): UseQueryResult<FleetView> {
  return useQuery({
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
