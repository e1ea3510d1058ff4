import { type UseMutationResult, useQueryClient } from '@tanstack/react-query';
import { Attempt, NotificationsView } from '../../../api/notifications.ts';
import { type AcceptStateRequest, Diagnosis, type ForgetStateRequest, SourcesView } from '../../../api/sources.ts';
import { WriteAccessView } from '../../../api/write-access.ts';
import { MINUTE } from '../../../core/time/clock.ts';
import { get, post } from '../../lib/api.ts';
import { POLL } from '../../lib/query-client.ts';
import { serverNow } from '../../lib/server-clock.ts';
import { type Poll, usePoll } from '../../lib/use-poll.ts';
import { useWrite } from '../../lib/use-write.ts';

/** A diagnosis is true of one moment, so it carries its time. */
export type Test = Diagnosis & { at: number };

export function useTest(): UseMutationResult<Test, Error, void> {
  return useWrite({
    mutationFn: async () => ({ ...(await post('/sources/test', {}, Diagnosis)), at: serverNow() }),
  });
}

export function useWriteAccess(): Poll<WriteAccessView> {
  return usePoll({
    queryKey: ['write-access'],
    queryFn: () => get('/write-access', WriteAccessView),
    refetchInterval: MINUTE,
  });
}

export function useAcceptState(): UseMutationResult<SourcesView, Error, AcceptStateRequest> {
  const client = useQueryClient();
  return useWrite({
    mutationFn: (request) => post('/states/accept', request, SourcesView),
    onSettled: () => void client.invalidateQueries(),
  });
}

export function useForgetState(): UseMutationResult<SourcesView, Error, ForgetStateRequest> {
  const client = useQueryClient();
  return useWrite({
    mutationFn: (request) => post('/states/forget', request, SourcesView),
    onSettled: () => void client.invalidateQueries(),
  });
}

export function useNotifications(): Poll<NotificationsView> {
  return usePoll({
    queryKey: ['notifications'],
    queryFn: () => get('/notifications', NotificationsView),
    refetchInterval: POLL,
  });
}

export function useChannelTest(channel: string): UseMutationResult<Attempt, Error, void> {
  const client = useQueryClient();
  return useWrite({
    mutationFn: () => post('/notifications/test', { channel }, Attempt),
    onSettled: () => void client.invalidateQueries({ queryKey: ['notifications'] }),
  });
}
