import { hasRole } from '../../../core/access.ts';
import { useSession } from '../../lib/queries.ts';
import { useWhyForbidden } from '../../lib/use-why-forbidden.ts';

/** Gives the reason, if any, why this person may not accept, forget or remove a state. */
export function useWhyNot(): (state: { adminOnlyReason?: string }) => string | undefined {
  const forbidden = useWhyForbidden();
  const identity = useSession().data?.identity;
  return ({ adminOnlyReason }) => forbidden ?? (identity && !hasRole(identity, 'admin') ? adminOnlyReason : undefined);
}
