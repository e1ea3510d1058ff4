import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { ConfirmRequest, PrepareRequest } from '../../../api/requests.ts';
import { Repair } from '../../../core/repair.ts';
import { get, post } from '../../lib/api.ts';
import { BUSY_POLL, POLL } from '../../lib/query-client.ts';
import { type Poll, usePoll } from '../../lib/use-poll.ts';

function keyOf(id: string): string[] {
  return ['repair', id];
}

function pathOf(id: string): string {
  return `/repairs/${encodeURIComponent(id)}`;
}

export function useRepair(id: string): Poll<Repair> {
  const client = useQueryClient();
  const query = usePoll({
    queryKey: keyOf(id),
    queryFn: () => get(pathOf(id), Repair),
    refetchInterval: ({ state }) => (state.data?.status === 'running' ? BUSY_POLL : POLL),
  });
  // The page behind the dialog should turn with the repair, not at its next poll.
  const status = query.data?.status;
  useEffect(() => {
    if (status && status !== 'prepared')
      void client.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'repair' });
  }, [client, status]);
  return query;
}

export function usePrepare(): UseMutationResult<Repair, Error, PrepareRequest> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (request) => post('/repairs', request, Repair),
    onSuccess: (repair) => client.setQueryData(keyOf(repair.id), repair),
  });
}

export function useConfirm(id: string): UseMutationResult<Repair, Error, ConfirmRequest> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (request) => post(`${pathOf(id)}/confirm`, request, Repair),
    // Also after a failure: a lock may have appeared, or the repair may have started although the answer was lost.
    onSettled: () => client.invalidateQueries({ queryKey: keyOf(id) }),
  });
}

/** Cancels a prepared repair, or abandons one that stopped part way. */
export function useCancel(id: string): UseMutationResult<Repair, Error, void> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: () => post(`${pathOf(id)}/cancel`, {}, Repair),
    onSettled: () => client.invalidateQueries({ queryKey: keyOf(id) }),
  });
}
