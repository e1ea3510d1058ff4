// Hostnames that a plan leaves with no certificate.

import type { Hazard } from '../../../core/review/hazard.ts';
import { outcomeOf, type PlannedChange } from '../../../core/review/plan.ts';
import { firstAndOthers, quoted } from '../../../core/text/words.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { namesCovering } from '../findings/certificate-expiry.ts';

export interface PlannedCertificates {
  rule: string;
  /** Including those that stay as they are. */
  certificates: readonly PlannedChange[];
  namesOf(certificate: Resource): string[];
  /** Whether the plan does not show all of its names. */
  hidesNames(certificate: Resource): boolean;
  /** Whether it serves as soon as the apply ends. A new certificate takes time to be issued. */
  isReady(change: PlannedChange): boolean;
  /** The services' hostnames. */
  served: { before: readonly string[]; after: ReadonlySet<string> };
}

export function removedCertificates(plan: PlannedCertificates): Hazard[] {
  const { rule, certificates, hidesNames, isReady, served } = plan;
  const namesOf = (side: Resource | undefined): string[] => (side ? plan.namesOf(side) : []);
  const covered = new Set(certificates.filter(isReady).flatMap((change) => namesOf(outcomeOf(change))));
  const retired = new Set(served.before.filter((name) => !served.after.has(name)));
  const inUse = new Set([...served.after].flatMap(namesCovering));

  return certificates.flatMap(({ action, address, before, after }): Hazard[] => {
    if (action === 'none' || action === 'forget') return [];
    if (action === 'update' && after && (after.fault || hidesNames(after))) return [];
    const kept = new Set(action === 'update' ? namesOf(after) : []);
    const bare = namesOf(before)
      .filter((name) => !retired.has(name) && !namesCovering(name).some((one) => covered.has(one) || kept.has(one)))
      .sort((a, b) => Number(inUse.has(b)) - Number(inUse.has(a)));
    if (bare.length === 0) return [];
    const which = firstAndOthers(bare.map(quoted), 'domain');
    return [
      {
        rule,
        severity: bare.some((name) => inUse.has(name)) ? 'critical' : 'high',
        address,
        path: [],
        title: `HTTPS stops working for ${which}`,
        message: `The apply takes the certificate off ${which}, and the plan has no other that is issued already. Browsers refuse to connect until one is.`,
        advice: 'Have the new certificate issued in an apply of its own, and remove this one afterwards.',
      },
    ];
  });
}

export function isNew({ action }: PlannedChange): boolean {
  return action === 'create' || action === 'replace';
}
