import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import type { CancelRequest, ConfirmRequest, PrepareRequest } from '../../../api/requests.ts';
import { isHalted, Repair } from '../../../core/repair/repair.ts';
import { get, post } from '../../lib/api.ts';
import { useFleetRow } from '../../lib/queries.ts';
import { BUSY_POLL, POLL } from '../../lib/query-client.ts';
import { repairPath } from '../../lib/repair-record.ts';
import { type Poll, usePoll } from '../../lib/use-poll.ts';
import { useWrite } from '../../lib/use-write.ts';
import { useLimits } from './use-limits.ts';

function keyOf(id: string): string[] {
  return ['repair', id];
}

export function useRepair(id: string): Poll<Repair> {
  const client = useQueryClient();
  const query = usePoll({
    queryKey: keyOf(id),
    queryFn: () => get(repairPath(id), Repair),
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

/** One of a service's offers, or the undo of an earlier repair. */
export type Wanted = PrepareRequest | { undoes: string };

export function usePrepare(): UseMutationResult<Repair, Error, Wanted> {
  const client = useQueryClient();
  return useWrite({
    mutationFn: (wanted) =>
      'undoes' in wanted ? post(`${repairPath(wanted.undoes)}/undo`, {}, Repair) : post('/repairs', wanted, Repair),
    onSuccess: (repair) => client.setQueryData(keyOf(repair.id), repair),
  });
}

export function useConfirm(id: string, act: 'confirm' | 'approve'): UseMutationResult<Repair, Error, ConfirmRequest> {
  const client = useQueryClient();
  return useWrite({
    mutationFn: (request) => post(`${repairPath(id)}/${act}`, request, Repair),
    // Also after a failure: a lock may have appeared, or the repair may have started although the answer was lost.
    onSettled: () => client.invalidateQueries({ queryKey: keyOf(id) }),
  });
}

export type Check = UseMutationResult<Repair, Error, void>;

/** Asks the CDN how far a repair got, or whether its pause still stands, whenever it is found halted. */
export function useCheck(repair: Repair): Check {
  const { id } = repair;
  const isWanted = !useLimits(repair).forbidden && isHalted(repair);
  const check = useChecking(id);
  const { mutate } = check;
  useEffect(() => {
    if (isWanted) mutate();
  }, [isWanted, mutate]);
  return check;
}

/** Has a prepared repair checked whenever its service's row moves, so that it lapses before anyone confirms it. */
export function useLapsing({ id, status, service }: Repair): void {
  const { mutate } = useChecking(id);
  const row = useFleetRow(service);
  const mayCheck = status === 'prepared' && row && !row.readOnlyReason && !row.unknownReason;
  const standing =
    mayCheck && JSON.stringify([row.verdicts, row.versions, row.headline?.text, row.problemCount, row.heldCount]);
  const seen = useRef(standing);
  useEffect(() => {
    if (!standing) return;
    if (seen.current && seen.current !== standing) mutate();
    seen.current = standing;
  }, [standing, mutate]);
}

function useChecking(id: string): Check {
  const client = useQueryClient();
  return useMutation({
    mutationFn: () => post(`${repairPath(id)}/check`, {}, Repair),
    onSettled: () => client.invalidateQueries({ queryKey: keyOf(id) }),
  });
}

/** Cancels a prepared repair, declines a request, or abandons one that stopped part way. */
export function useCancel(id: string): UseMutationResult<Repair, Error, CancelRequest> {
  const client = useQueryClient();
  return useWrite({
    mutationFn: (request) => post(`${repairPath(id)}/cancel`, request, Repair),
    onSettled: () => client.invalidateQueries({ queryKey: keyOf(id) }),
  });
}
