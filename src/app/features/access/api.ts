import { type UseMutationResult, useQueryClient } from '@tanstack/react-query';
import { z } from 'zod';
import { CredentialsView, IssuedToken, type TokenRequest } from '../../../api/access.ts';
import { get, post } from '../../lib/api.ts';
import { type Poll, usePoll } from '../../lib/use-poll.ts';
import { useWrite } from '../../lib/use-write.ts';

export function useCredentials(): Poll<CredentialsView> {
  return usePoll({ queryKey: ['credentials'], queryFn: () => get('/credentials', CredentialsView) });
}

export function useIssueToken(): UseMutationResult<IssuedToken, Error, TokenRequest> {
  const client = useQueryClient();
  return useWrite({
    mutationFn: (request) => post('/tokens', request, IssuedToken),
    onSuccess: () => client.invalidateQueries({ queryKey: ['credentials'] }),
  });
}

export function useCredentialAction(
  id: string,
  action: 'revoke' | 'resume',
): UseMutationResult<unknown, Error, object> {
  const client = useQueryClient();
  return useWrite({
    mutationFn: (request) => post(`/credentials/${encodeURIComponent(id)}/${action}`, request, z.unknown()),
    onSuccess: () => void client.invalidateQueries(),
  });
}
