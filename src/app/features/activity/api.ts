import { keepPreviousData } from '@tanstack/react-query';
import { type AuditLine, AuditView } from '../../../api/audit.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import type { Repair } from '../../../core/repair/repair.ts';
import { get } from '../../lib/api.ts';
import { apiUrlWithKey } from '../../lib/page-key.ts';
import { queryOf } from '../../lib/query-string.ts';
import { type Poll, usePoll } from '../../lib/use-poll.ts';
import { auditFilterOf, type Filter } from './filter.ts';

/** The newest pages, read together so that a new entry can push none out between them. */
export function useActivity(filter: Filter, pages: number): Poll<AuditView> {
  return usePoll({
    queryKey: ['activity', filter, pages],
    queryFn: async () => {
      const read = (before?: number): Promise<AuditView> =>
        get(`/audit?${queryOf({ ...auditFilterOf(filter), before })}`, AuditView);
      let view = await read();
      for (let page = 1; page < pages && view.next !== undefined; page++) {
        const older = await read(view.next);
        view = { ...older, entries: [...view.entries, ...older.entries] };
      }
      return view;
    },
    placeholderData: keepPreviousData,
  });
}

export function exportLink(filter: Filter, format: string): string {
  return apiUrlWithKey(`/audit/export?${queryOf({ ...auditFilterOf(filter), format })}`);
}

/** All of a repair's entries, oldest first, whatever the filter has left out. */
export function useWholeStory({ id, service, preparedAt }: Repair): AuditLine[] | undefined {
  const query = queryOf({ repair: id, service: serviceKey(service), from: preparedAt });
  const { data } = usePoll({ queryKey: ['activity', query], queryFn: () => get(`/audit?${query}`, AuditView) });
  return data?.entries.toReversed();
}
