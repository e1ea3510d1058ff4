import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { CodeView, ImportsView } from '../../api/code.ts';
import type { ServiceRef } from '../../core/diff/report.ts';
import { get, post } from './api.ts';
import { servicePath } from './service-query.ts';

/** Asked for afresh each time a dialog opens, and then still: code must not change while it is being copied. */
export const WHILE_OPEN = { staleTime: 'static', gcTime: 0, refetchInterval: false } as const;

export function useCode(service: ServiceRef, subjects?: string[]): UseQueryResult<CodeView> {
  const path = `${servicePath(service)}/code`;
  return useQuery({
    queryKey: ['code', path, subjects],
    queryFn: () => post(path, { subjects }, CodeView),
    ...WHILE_OPEN,
  });
}

export function useImports(): UseQueryResult<ImportsView> {
  return useQuery({ queryKey: ['imports'], queryFn: () => get('/imports', ImportsView), ...WHILE_OPEN });
}
