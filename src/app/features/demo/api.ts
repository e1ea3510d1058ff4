import { type UseMutationResult, useQueryClient } from '@tanstack/react-query';
import { type CauseName, CauseView, DemoView, type RepositoryAction } from '../../../api/demo.ts';
import { get, post } from '../../lib/api.ts';
import { type Poll, usePoll } from '../../lib/use-poll.ts';
import { useWrite } from '../../lib/use-write.ts';

export function useDemo(): Poll<DemoView> {
  // Under the fleet's key, so that whatever outdates the fleet outdates this too.
  return usePoll({ queryKey: ['fleet', 'demo'], queryFn: () => get('/demo', DemoView) });
}

export function useRepositoryAction(): UseMutationResult<CauseView, Error, RepositoryAction> {
  const client = useQueryClient();
  return useWrite({
    mutationFn: (action) => post('/demo/repository', action, CauseView),
    onSuccess: () => client.invalidateQueries(),
  });
}

export type Action = CauseName | 'reset';

export function useAction(): UseMutationResult<CauseView, Error, Action> {
  const client = useQueryClient();
  return useWrite({
    mutationFn: async (action) => {
      if (action !== 'reset') return post('/demo/causes', { cause: action }, CauseView);
      await post('/demo/reset', {}, DemoView);
      return { message: 'The demo is as it began, in every open tab. The four incidents are open again.' };
    },
    onSuccess: () => client.invalidateQueries(),
  });
}
