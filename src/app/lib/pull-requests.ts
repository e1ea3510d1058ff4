import { type UseMutationResult, type UseQueryResult, useQuery, useQueryClient } from '@tanstack/react-query';
import type { CodeRequest } from '../../api/code.ts';
import {
  type Confirmation,
  type ImportChoice,
  RequestOutcome,
  RequestPreview,
  RequestsView,
} from '../../api/pull-requests.ts';
import type { ServiceRef } from '../../core/diff/report.ts';
import { get, post } from './api.ts';
import { WHILE_OPEN } from './code-queries.ts';
import { servicePath } from './service-query.ts';
import { type Poll, usePoll } from './use-poll.ts';
import { useWrite } from './use-write.ts';

const IMPORTS = '/imports/pull-requests';

/** What a request is to be about, and the route that opens it. */
export interface Wish {
  path: string;
  choice: CodeRequest | ImportChoice;
}

const pathOf = (service: ServiceRef): string => `${servicePath(service)}/pull-requests`;

export const toKeep = (service: ServiceRef, choice: CodeRequest): Wish => ({ path: pathOf(service), choice });
export const toImport = (choice: ImportChoice): Wish => ({ path: IMPORTS, choice });

export function useRequests(service: ServiceRef): Poll<RequestsView> {
  // Under the service's key, so that whatever outdates the service outdates this too.
  const queryKey = ['service', service.provider, service.id, 'pull-requests'];
  return usePoll({ queryKey, queryFn: () => get(pathOf(service), RequestsView) });
}

export function useImportRequests(): Poll<RequestsView> {
  return usePoll({ queryKey: ['fleet', 'pull-requests'], queryFn: () => get(IMPORTS, RequestsView) });
}

export function usePreview({ path, choice }: Wish): UseQueryResult<RequestPreview> {
  return useQuery({
    queryKey: ['preview', path, choice],
    queryFn: () => post(`${path}/preview`, choice, RequestPreview),
    ...WHILE_OPEN,
  });
}

export function useOpenRequest({ path, choice }: Wish): UseMutationResult<RequestOutcome, Error, Confirmation> {
  const client = useQueryClient();
  return useWrite({
    mutationFn: (confirmation) => post(path, { ...choice, ...confirmation }, RequestOutcome),
    onSuccess: (answer) => {
      if (answer.outcome === 'moved') client.setQueryData(['preview', path, choice], answer.preview);
    },
    // One whose answer was lost may have been opened all the same.
    onSettled: () => void client.invalidateQueries(),
  });
}

/** Asks the host now, and not at the next scan. */
export function useCheckRequests(service: ServiceRef): UseMutationResult<RequestsView, Error, void> {
  const client = useQueryClient();
  return useWrite({
    mutationFn: () => post(`${pathOf(service)}/check`, {}, RequestsView),
    onSuccess: () => client.invalidateQueries(),
  });
}
