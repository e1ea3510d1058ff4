import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import { Repair } from '../../core/repair/repair.ts';
import { get } from './api.ts';
import { POLL } from './query-client.ts';
import { isUnderWay } from './repair-status.ts';

export function repairPath(id: string): string {
  return `/repairs/${encodeURIComponent(id)}`;
}

/** A repair that is mentioned and not followed. Once it is over, it is read again when `revision` changes. */
export function useRepairRecord(id: string | undefined, revision?: number): Repair | undefined {
  const { data } = useQuery({
    queryKey: ['repair-record', id, revision],
    queryFn: id === undefined ? skipToken : () => get(repairPath(id), Repair),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      state.data !== undefined && (isUnderWay(state.data) || state.data.status === 'requested') && POLL,
  });
  return data?.id === id ? data : undefined;
}
