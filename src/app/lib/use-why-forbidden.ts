import { whyForbidden } from '../../core/access.ts';
import type { Labelling } from '../../core/diff/report.ts';
import { useSession } from './queries.ts';

/** For a control's `disabledBecause`: why this person may not act on a service, or with none given, on all of them. */
export function useWhyForbidden(service?: Labelling): string | undefined {
  const identity = useSession().data?.identity;
  return identity && whyForbidden(identity, service);
}
