// What a plan does to the hostnames and the TLS settings of an enrollment.

import type { Hazard } from '../../../core/review/hazard.ts';
import { outcomeOf } from '../../../core/review/plan.ts';
import { checkSafeguards, removed, type Safeguard, shrunk } from '../../../core/review/safeguard.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { isNew, removedCertificates } from '../../kit/hazards/certificates.ts';
import { type HazardRule, onEdit } from '../../kit/hazards/rules.ts';
import { isFullyKnown } from '../../kit/hazards/unknown-values.ts';
import type { PlanContext } from '../../provider.ts';
import { TLS_WEAKENED } from '../hazards/protection.ts';
import { hostnamesOnCps } from './checks.ts';
import { isEnrollment, namesOf, numberOf } from './ids.ts';

export const CERTIFICATE_REMOVED = 'akamai/certificate-removed';

const SAFEGUARDS: readonly Safeguard[] = [
  {
    path: ['network_configuration', 'client_mutual_authentication'],
    rule: TLS_WEAKENED,
    severity: 'high',
    weakens: removed,
    title: 'Client certificates are no longer demanded',
    effect: 'Clients get in without one.',
  },
  {
    path: ['network_configuration', 'disallowed_tls_versions'],
    rule: TLS_WEAKENED,
    severity: 'high',
    weakens: shrunk,
    title: 'Older versions of TLS are accepted',
    effect: 'Clients can connect with a version that was refused.',
  },
];

export const CPS_HAZARDS: HazardRule[] = [
  { check: removedEnrollments, reads: { 'dv-enrollment': [['sans']], 'third-party-enrollment': [['sans']] } },
  onEdit({ 'dv-enrollment': [], 'third-party-enrollment': [] }, ({ address, before, after }) =>
    checkSafeguards(SAFEGUARDS, {
      address,
      name: `enrollment ${numberOf(before)}`,
      before: before.fields,
      after: after.fields,
    }),
  ),
];

function removedEnrollments({ all }: PlanContext): Hazard[] {
  const certificates = all.filter(isEnrollment);
  if (certificates.length === 0) return [];
  const hostnamesOf = (side: Resource | undefined): string[] => (side ? hostnamesOnCps(side) : []);
  return removedCertificates({
    rule: CERTIFICATE_REMOVED,
    certificates,
    namesOf,
    hidesNames: ({ fields }) => !isFullyKnown(fields, 'sans'),
    isReady: (change) => !isNew(change),
    served: {
      before: all.flatMap(({ before }) => hostnamesOf(before)),
      after: new Set(all.flatMap((change) => hostnamesOf(outcomeOf(change)))),
    },
  });
}
