import { keepPreviousData, type UseMutationResult, useQueryClient } from '@tanstack/react-query';
import { z } from 'zod';
import { AuditView } from '../../../api/audit.ts';
import { type ComparisonQuery, ComparisonView, MomentView } from '../../../api/history.ts';
import type { AcceptManyRequest } from '../../../api/requests.ts';
import type { ServiceView } from '../../../api/views.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import type { ServiceRef } from '../../../core/diff/report.ts';
import { get, isRefusal, post } from '../../lib/api.ts';
import { POLL } from '../../lib/query-client.ts';
import { queryOf } from '../../lib/query-string.ts';
import { servicePath, useService } from '../../lib/service-query.ts';
import { type Poll, usePoll } from '../../lib/use-poll.ts';
import { MOST_HOURS } from '../../lib/use-range.ts';
import { useWrite } from '../../lib/use-write.ts';

export function useWholeHistory(service: ServiceRef): Poll<ServiceView> {
  return useService(service, { hours: MOST_HOURS });
}

export function useMoment(service: ServiceRef, at: number): Poll<MomentView> {
  return usePoll({
    queryKey: ['service', service.provider, service.id, 'moment', at],
    queryFn: () => get(`${servicePath(service)}/moment?${queryOf({ at })}`, MomentView),
    placeholderData: keepPreviousData,
  });
}

export function useComparison(service: ServiceRef, sides: ComparisonQuery): Poll<ComparisonView> {
  return usePoll({
    queryKey: ['service', service.provider, service.id, 'comparison', sides],
    queryFn: () => get(`${servicePath(service)}/comparison?${queryOf(sides)}`, ComparisonView),
    // Versions do not change, and asking may cost a request to the CDN. What is known of a moment grows with the records.
    staleTime: typeof sides.before === 'string' ? 'static' : Number.POSITIVE_INFINITY,
    refetchInterval: ({ state }) => state.error !== null && !isRefusal(state.error) && POLL,
  });
}

export function useAudit(service: ServiceRef): Poll<AuditView> {
  const key = serviceKey(service);
  return usePoll({
    queryKey: ['audit', key],
    queryFn: () => get(`/audit?service=${encodeURIComponent(key)}`, AuditView),
  });
}

export function useAccept(): UseMutationResult<unknown, Error, AcceptManyRequest> {
  const client = useQueryClient();
  return useWrite({
    mutationFn: (request) => post('/episodes/accept', request, z.unknown()),
    onSuccess: () => client.invalidateQueries(),
  });
}
