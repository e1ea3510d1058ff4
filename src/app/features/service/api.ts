import { keepPreviousData, type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query';
import { z } from 'zod';
import type { AcceptRequest } from '../../../api/requests.ts';
import { AuditView, ServiceView } from '../../../api/views.ts';
import { type ServiceRef, serviceKey } from '../../../core/report.ts';
import { get, post } from '../../lib/api.ts';
import { BUSY_POLL, POLL } from '../../lib/query-client.ts';
import { syncClock } from '../../lib/server-clock.ts';
import { type Poll, usePoll } from '../../lib/use-poll.ts';

export function useService({ provider, id }: ServiceRef, hours: number): Poll<ServiceView> {
  const path = `/services/${encodeURIComponent(provider)}/${encodeURIComponent(id)}?hours=${hours}`;
  return usePoll({
    queryKey: ['service', provider, id, hours],
    queryFn: () => get(path, ServiceView).then(syncClock),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.repairs.some(({ status }) => status === 'running') ? BUSY_POLL : POLL),
  });
}

export function useAudit(service: ServiceRef): Poll<AuditView> {
  const key = serviceKey(service);
  return usePoll({
    queryKey: ['audit', key],
    queryFn: () => get(`/audit?service=${encodeURIComponent(key)}`, AuditView),
  });
}

export function useAccept(episodeId: string): UseMutationResult<unknown, Error, AcceptRequest> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (request) => post(`/episodes/${encodeURIComponent(episodeId)}/accept`, request, z.unknown()),
    onSuccess: () => client.invalidateQueries(),
  });
}
