import { keepPreviousData } from '@tanstack/react-query';
import type { RangeQuery } from '../../api/requests.ts';
import { ServiceView } from '../../api/views.ts';
import type { ServiceRef } from '../../core/diff/report.ts';
import { get } from './api.ts';
import { useTimeZone } from './preferences.ts';
import { BUSY_POLL, POLL } from './query-client.ts';
import { queryOf } from './query-string.ts';
import { syncClock } from './server-clock.ts';
import { type Poll, usePoll } from './use-poll.ts';

export function servicePath({ provider, id }: ServiceRef): string {
  return `/services/${encodeURIComponent(provider)}/${encodeURIComponent(id)}`;
}

export function useService(service: ServiceRef, range: RangeQuery): Poll<ServiceView> {
  // The page writes all its times from this view.
  useTimeZone();
  return usePoll({
    queryKey: ['service', service.provider, service.id, range],
    queryFn: () => get(`${servicePath(service)}?${queryOf(range)}`, ServiceView).then(syncClock),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.repairs.some(({ status }) => status === 'running') ? BUSY_POLL : POLL),
  });
}
