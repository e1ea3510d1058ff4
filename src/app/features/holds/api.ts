import { type UseMutationResult, useQueryClient } from '@tanstack/react-query';
import { z } from 'zod';
import { type HoldRequest, HoldsView, type ReleaseRequest, type StandbyRequest } from '../../../api/holds.ts';
import type { ServiceRef } from '../../../core/diff/report.ts';
import { get, post } from '../../lib/api.ts';
import { syncClock } from '../../lib/server-clock.ts';
import { type Poll, usePoll } from '../../lib/use-poll.ts';
import { useWrite } from '../../lib/use-write.ts';

type Write<Request> = UseMutationResult<unknown, Error, Request>;

export function useHolds(): Poll<HoldsView> {
  return usePoll({ queryKey: ['holds'], queryFn: () => get('/holds', HoldsView).then(syncClock) });
}

export function usePlaceHold(): Write<HoldRequest> {
  return usePost('/holds');
}

export function useRelease(holdId: string): Write<ReleaseRequest> {
  return usePost(`/holds/${encodeURIComponent(holdId)}/release`);
}

export function useSetStandby(service: ServiceRef): Write<StandbyRequest> {
  return usePost(`${servicePath(service)}/standby`);
}

export function servicePath({ provider, id }: ServiceRef): string {
  return `/services/${encodeURIComponent(provider)}/${encodeURIComponent(id)}`;
}

function usePost<Request extends object>(path: string): Write<Request> {
  const client = useQueryClient();
  return useWrite({
    mutationFn: (request) => post(path, request, z.unknown()),
    onSuccess: () => client.invalidateQueries(),
  });
}
