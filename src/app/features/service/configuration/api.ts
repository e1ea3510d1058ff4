import { type QueryFunctionContext, useQueryClient } from '@tanstack/react-query';
import { FieldHistory, type FieldQuery, ServedView } from '../../../../api/served.ts';
import type { ServiceRef } from '../../../../core/diff/report.ts';
import { get } from '../../../lib/api.ts';
import { queryOf } from '../../../lib/query-string.ts';
import { servicePath } from '../../../lib/service-query.ts';
import { type Poll, usePoll } from '../../../lib/use-poll.ts';

/** `resources` stay the very same objects until they change, so a large tree is fetched and built once. */
export function useServed(service: ServiceRef): Poll<ServedView> {
  const client = useQueryClient();
  const read = async ({ queryKey }: QueryFunctionContext): Promise<ServedView> => {
    const last = client.getQueryData<ServedView>(queryKey);
    const view = await get(`${servicePath(service)}/configuration?${queryOf({ known: last?.edition })}`, ServedView);
    return { ...view, resources: view.resources ?? last?.resources };
  };
  return usePoll({
    queryKey: ['service', service.provider, service.id, 'served'],
    queryFn: read,
    structuralSharing: false,
  });
}

export function useFieldHistory(service: ServiceRef, { resource, path }: FieldQuery): Poll<FieldHistory> {
  const query = queryOf({ resource, path: JSON.stringify(path) });
  return usePoll({
    queryKey: ['service', service.provider, service.id, 'field', query],
    queryFn: () => get(`${servicePath(service)}/field-history?${query}`, FieldHistory),
  });
}
