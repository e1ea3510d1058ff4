// The server data that more than one feature needs.

import { useCallback } from 'react';
import { FleetChanges, rowsAfter } from '../../api/fleet-changes.ts';
import type { FleetSummary } from '../../api/fleet-summary.ts';
import { SourcesView } from '../../api/sources.ts';
import { type FleetRow, type FleetView, SessionView } from '../../api/views.ts';
import type { Capabilities } from '../../core/capabilities.ts';
import { type ServiceRef, serviceKey } from '../../core/diff/report.ts';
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
    (provider) => connections?.find((connection) => connection.provider === provider)?.label ?? provider,
    [connections],
  );
}

/** Undefined until the session has loaded, and for a CDN that no connection reaches. */
export function useCapabilities(provider: string): Capabilities | undefined {
  return useSession().data?.connections.find((connection) => connection.provider === provider)?.capabilities;
}

/** A large fleet comes worst first, in pieces, so that the page is soon drawn and never stalls. */
const FIRST_ROWS = 100;
const FURTHER_ROWS = 2500;
const BETWEEN_PIECES_MS = 30;

export interface Fleet extends FleetView {
  /** Of every service, where `services` may not have them all yet. */
  summary: FleetSummary;
  isWhole: boolean;
}

const FLEET = {
  queryKey: ['fleet'],
  queryFn: readFleet,
  // Rows that did not change are the same objects already, and comparing 10,000 would stall the page.
  structuralSharing: false,
  staleTime: POLL,
};

/** Every screen needs it, so the server can work on it while the first one is drawn. */
export function prefetchFleet(): void {
  void queryClient.prefetchQuery(FLEET);
}

export function useFleet(): Poll<Fleet> {
  return usePoll({
    ...FLEET,
    refetchInterval: ({ state: { data, error } }) => {
      if (!data || error) return POLL;
      if (!data.isWhole) return BETWEEN_PIECES_MS;
      return data.scan.progress ? BUSY_POLL : POLL;
    },
    // The tab's title reports outages while another tab is in front.
    refetchIntervalInBackground: true,
  });
}

/** For what would be wrong if a service were missing. */
export function useEveryRow(): FleetRow[] | undefined {
  const { data } = useFleet();
  return data?.isWhole ? data.services : undefined;
}

let latest: { revision: string; rows: FleetRow[]; isWhole: boolean } | undefined;

async function readFleet(): Promise<Fleet> {
  const earlier = latest;
  const wanted = earlier ? earlier.rows.length + FURTHER_ROWS : FIRST_ROWS;
  const query = queryOf({ since: earlier?.revision, first: earlier?.isWhole ? undefined : wanted });
  const { revision, services, ...fleet } = await get(`/fleet/changes?${query}`, FleetChanges);
  const rows = rowsAfter(earlier?.rows ?? [], services);
  latest = { revision, rows, isWhole: rows.length === fleet.summary.services };
  return syncClock({ ...fleet, services: rows, isWhole: latest.isWhole });
}

export function useSources(): Poll<SourcesView> {
  return usePoll({
    queryKey: ['sources'],
    queryFn: () => get('/sources', SourcesView),
    refetchInterval: ({ state }) => (state.data?.isLoaded === false && !state.error ? BUSY_POLL : POLL),
  });
}

/** A service's line in the fleet, for where its own view is not at hand. */
export function useFleetRow({ provider, id }: ServiceRef): FleetRow | undefined {
  return useFleet().data?.services.find((row) => row.provider === provider && row.id === id);
}

/** The name of the service with this key, if the fleet has one. */
export function useServiceName(key: string): string | undefined {
  return useFleet().data?.services.find((row) => serviceKey(row) === key)?.name;
}
