import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query';
import { type AcceptStateRequest, Diagnosis, SourcesView } from '../../../api/sources.ts';
import { post } from '../../lib/api.ts';
import { serverNow } from '../../lib/server-clock.ts';

/** A diagnosis is true of one moment, so it carries its time. */
export type Test = Diagnosis & { at: number };

export function useTest(): UseMutationResult<Test, Error, void> {
  return useMutation({
    mutationFn: async () => ({ ...(await post('/sources/test', {}, Diagnosis)), at: serverNow() }),
  });
}

export function useAcceptState(): UseMutationResult<SourcesView, Error, AcceptStateRequest> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (request) => post('/states/accept', request, SourcesView),
    onSettled: () => void client.invalidateQueries(),
  });
}
