// Domains that a plan leaves with no certificate.

import type { Hazard } from '../../../core/review/hazard.ts';
import { outcomeOf, type PlannedChange } from '../../../core/review/plan.ts';
import { isObscure } from '../../../core/secrets/obscure.ts';
import { count, quoted } from '../../../core/text/words.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { isUnknownKey, keysAt, textAt, valueAt } from '../../../core/value/value.ts';
import type { HazardRule } from '../../kit/hazards/rules.ts';
import type { PlanContext } from '../../provider.ts';
import { servedDomains } from './domains.ts';

export const CERTIFICATE_RULES: HazardRule[] = [{ check: removedCertificates, reads: {} }];

function removedCertificates({ extras, all }: PlanContext): Hazard[] {
  const certificates = extras.filter(({ kind }) => kind === 'certificate' || kind === 'tls-activation');
  if (certificates.length === 0) return [];
  const covered = new Set(certificates.flatMap(lastingDomains));
  const served = servedDomains(all);
  const retired = new Set(served.before.map(({ name }) => name).filter((name) => !served.after.has(name)));
  const inUse = new Set([...served.after].flatMap(namesCovering));

  return certificates.flatMap((change): Hazard[] => {
    if (change.action === 'update' && hidesDomains(change.after)) return [];
    const bare = domainsOf(change.before).filter(
      (name) => !retired.has(name) && !namesCovering(name).some((one) => covered.has(one)),
    );
    const named = bare.find((name) => inUse.has(name)) ?? bare[0];
    if (!named) return [];
    const which = `${quoted(named)}${bare.length > 1 ? ` and ${count(bare.length - 1, 'other domain')}` : ''}`;
    return [
      {
        rule: 'fastly/certificate-removed',
        severity: inUse.has(named) ? 'critical' : 'high',
        address: change.address,
        path: [],
        title: `HTTPS stops working for ${which}`,
        message: `The apply takes the certificate off ${which}, and the plan has no other that is issued already. Browsers refuse to connect until one is.`,
        advice: 'Have the new certificate issued in an apply of its own, and remove this one afterwards.',
      },
    ];
  });
}

/** A new certificate takes time to be issued or deployed. An activation is of one that is there already. */
function lastingDomains(change: PlannedChange): string[] {
  const isNew = change.action === 'create' || change.action === 'replace';
  return isNew && change.kind === 'certificate' ? [] : domainsOf(outcomeOf(change));
}

function domainsOf(side: Resource | undefined): string[] {
  return [...keysAt(side?.fields, 'domains'), textAt(side?.fields, 'domain') || []].flat();
}

function hidesDomains(side: Resource | undefined): boolean {
  return Boolean(side?.fault) || isObscure(valueAt(side?.fields, 'domains')) || domainsOf(side).some(isUnknownKey);
}

function namesCovering(name: string): string[] {
  return [name, name.replace(/^[^.]+/, '*')];
}
