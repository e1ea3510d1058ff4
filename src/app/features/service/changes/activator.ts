import type { ServiceView } from '../../../../api/views.ts';

/** Who activated the served version, if the view's events say so. */
export function activatorOf({ report, events, to, now }: ServiceView): string | undefined {
  // It may have been activated again since a period that has ended.
  if (to < now) return undefined;
  const last = events.findLast(({ kind }) => kind === 'activation' || kind === 'rollback');
  return last?.version === report.versions.served ? last?.by : undefined;
}
