// A domain that no security policy covers, in state or live. After a refresh, nothing else tells that it lost its WAF.

import type { Raised } from '../../../core/diff/outage.ts';
import { textAt } from '../../../core/value/value.ts';
import { protectedBy } from '../profile.ts';
import { gapAmong, type StateAndLive } from '../read/live.ts';

/** They are reported on the profile, which is unknown whenever a list cannot be read. */
export function unprotectedDomains({ declared, live }: StateAndLive): Raised[] {
  const [profile] = declared.ofKind('profile');
  if (!profile || !live.parts.has(profile.id) || gapAmong(live, 'security-policy', 'route')) return [];
  const inState = new Set(declared.ofKind('security-policy').flatMap((one) => protectedBy(one).map(({ key }) => key)));
  const hasPolicies = live.parts.ofKind('security-policy').length > 0;
  return declared.ofKind('custom-domain').flatMap(({ id, fields }): Raised[] => {
    if (inState.has(id.key) || live.parts.policiesOn(id).length > 0) return [];
    const host = textAt(fields, 'host_name')?.toLowerCase() ?? id.name;
    // It is raised before a route has the domain, so that adding one does not pass for the loss of a WAF.
    const isRouted = live.parts.usersOf(id, 'route').length > 0;
    return [
      {
        resource: profile.owner.key,
        rule: 'azure/domain-in-no-security-policy',
        severity: isRouted ? 'high' : 'info',
        path: ['domains', host],
        title: `${host} has no WAF`,
        message: `No security policy covers ${host}, so none of its requests are filtered.`,
        mayBeChoice: true,
        isHiddenAsChoice: !isRouted || !hasPolicies,
      },
    ];
  });
}
