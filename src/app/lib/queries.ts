// The server data that more than one feature needs.

import { keepPreviousData } from '@tanstack/react-query';
import { useCallback } from 'react';
import { FleetOverview, FleetPage, type FleetQuery } from '../../api/fleet.ts';
import { SourcesView } from '../../api/sources.ts';
import { type FleetRow, ServiceList, SessionView } from '../../api/views.ts';
import type { Capabilities } from '../../core/capabilities.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceRef } from '../../core/diff/report.ts';
import { isReported } from '../../core/reported/reported.ts';
import { MINUTE } from '../../core/time/clock.ts';
import { get } from './api.ts';
import { BUSY_POLL, POLL, queryClient } from './query-client.ts';
import { queryOf } from './query-string.ts';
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

/** Gives a provider's name as people write it, or its id when no connection has one. */
export function useCdnLabel(): (provider: string) => string {
  const connections = useSession().data?.connections;
  return useCallback(
    (provider) =>
      connections?.find((connection) => connection.provider === provider)?.label ??
      (isReported({ provider }) ? 'Plan' : provider),
    [connections],
  );
}

/** Undefined until the session has loaded, and for a CDN that no connection reaches. */
export function useCapabilities(provider: string): Capabilities | undefined {
  return useSession().data?.connections.find((connection) => connection.provider === provider)?.capabilities;
}

const FLEET = {
  queryKey: ['fleet', 'overview'],
  queryFn: () => get('/fleet/overview', FleetOverview).then(syncClock),
  staleTime: POLL,
};

/** Every screen needs it, so the server can work on it while the first one is drawn. */
export function prefetchFleet(): void {
  void queryClient.prefetchQuery(FLEET);
}

export function useFleet(): Poll<FleetOverview> {
  return usePoll({
    ...FLEET,
    refetchInterval: ({ state: { data, error } }) => (data?.scan.progress && !error ? BUSY_POLL : POLL),
    // The tab's title reports outages while another tab is in front.
    refetchIntervalInBackground: true,
  });
}

export interface PagePoll extends Poll<FleetPage> {
  /** The answer is still to come, and `data` is that of the query before. */
  isBehind: boolean;
}

/** Asks for nothing while there is no query. */
export function useFleetPage(query: Partial<FleetQuery> | undefined): PagePoll {
  const asked = queryOf(query ?? {});
  const isScanning = useFleet().data?.scan.progress !== undefined;
  const { data, error } = usePoll({
    queryKey: ['fleet', 'services', query && asked],
    queryFn: async () => ({ ...(await get(`/fleet/services?${asked}`, FleetPage)), asked }),
    enabled: query !== undefined,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (isScanning && !state.error ? BUSY_POLL : POLL),
    // A tab that comes to the front must not show rows that were green when it was left.
    refetchIntervalInBackground: true,
  });
  return { data, error, isBehind: query !== undefined && data?.asked !== asked && !error };
}

/** A service's line in the fleet, for where its own view is not at hand. */
export function useFleetRow(service: ServiceRef | undefined): FleetRow | undefined {
  return useRow(service && serviceKey(service));
}

/** The name of the service with this key, if the fleet has one. */
export function useServiceName(key: string): string | undefined {
  return useRow(key)?.name;
}

function useRow(key: string | undefined): FleetRow | undefined {
  return useFleetPage(key === undefined ? undefined : { key }).data?.services.find((row) => serviceKey(row) === key);
}

/** For a list to choose a service from. */
export function useServiceNames(): ServiceList['services'] {
  const { data } = usePoll({
    queryKey: ['names'],
    queryFn: () => get('/fleet/names', ServiceList),
    refetchInterval: MINUTE,
  });
  return data?.services ?? [];
}

export function useSources(): Poll<SourcesView> {
  return usePoll({
    queryKey: ['sources'],
    queryFn: () => get('/sources', SourcesView),
    refetchInterval: ({ state }) => (state.data?.isLoaded === false && !state.error ? BUSY_POLL : POLL),
  });
}
