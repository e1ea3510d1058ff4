// Domains that a plan leaves with no certificate, or that stop demanding one of their clients.

import type { Hazard } from '../../../core/review/hazard.ts';
import { outcomeOf, type PlannedChange } from '../../../core/review/plan.ts';
import { checkSafeguards, removed, type Safeguard, shrunk, switchedOff } from '../../../core/review/safeguard.ts';
import { isObscure } from '../../../core/secrets/obscure.ts';
import { count, quoted } from '../../../core/text/words.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { isUnknownKey, textAt, valueAt } from '../../../core/value/value.ts';
import { namesCovering } from '../../kit/findings/certificate-expiry.ts';
import { type HazardRule, onExisting, onUpdate } from '../../kit/hazards/rules.ts';
import type { PlanContext } from '../../provider.ts';
import { servedDomains } from '../hazards/domains.ts';
import { TLS_WEAKENED } from '../hazards/safeguards.ts';
import { domainsOf, SECURING } from './in-state.ts';

export const CERTIFICATE_REMOVED = 'fastly/certificate-removed';

const NOT_DEMANDED = {
  rule: TLS_WEAKENED,
  severity: 'high',
  title: 'Client certificates are no longer demanded',
  effect: 'Clients get in without one.',
} as const;
const ENFORCED: Safeguard = { ...NOT_DEMANDED, path: ['enforced'], weakens: switchedOff };
const DETACHED: Safeguard = { ...NOT_DEMANDED, path: ['activation_ids'], weakens: shrunk };
const UNLINKED: Safeguard = { ...NOT_DEMANDED, path: ['mutual_authentication_id'], weakens: removed };

export const TLS_HAZARDS: HazardRule[] = [
  { check: removedCertificates, reads: {} },
  onExisting({ 'tls-mutual-authentication': [] }, ({ action, address, before, after }) => {
    if (before.fault || after?.fault || !['update', 'replace', 'delete'].includes(action)) return [];
    const name = `mutual authentication ${quoted(textAt(before.fields, 'name') || before.id)}`;
    const safeguards = after && valueAt(before.fields, 'enforced') === true ? [ENFORCED, DETACHED] : [ENFORCED];
    return checkSafeguards(safeguards, { address, name, before: before.fields, after: after?.fields });
  }),
  onUpdate({ 'tls-activation': [] }, ({ address, before, after }) => {
    const name = `the TLS activation of ${quoted(textAt(before.fields, 'domain') || before.id)}`;
    return checkSafeguards([UNLINKED], { address, name, before: before.fields, after: after.fields });
  }),
];

function removedCertificates({ all }: PlanContext): Hazard[] {
  const certificates = all.filter(({ kind }) => SECURING.includes(kind));
  if (certificates.length === 0) return [];
  const covered = new Set(certificates.flatMap(lastingDomains));
  const served = servedDomains(all);
  const retired = new Set(served.before.map(({ name }) => name).filter((name) => !served.after.has(name)));
  const inUse = new Set([...served.after].flatMap(namesCovering));

  return certificates.flatMap((change): Hazard[] => {
    if (change.action === 'none' || change.action === 'forget') return [];
    if (change.action === 'update' && hidesDomains(change.after)) return [];
    const bare = domainsOf(change.before).filter(
      (name) => !retired.has(name) && !namesCovering(name).some((one) => covered.has(one)),
    );
    const named = bare.find((name) => inUse.has(name)) ?? bare[0];
    if (!named) return [];
    const which = `${quoted(named)}${bare.length > 1 ? ` and ${count(bare.length - 1, 'other domain')}` : ''}`;
    return [
      {
        rule: CERTIFICATE_REMOVED,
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
  const isWaiting = isNew || ['pending', 'failed'].includes(textAt(change.before?.fields, 'state') ?? '');
  return isWaiting && change.kind !== 'tls-activation' ? [] : domainsOf(outcomeOf(change));
}

function hidesDomains(side: Resource | undefined): boolean {
  return Boolean(side?.fault) || isObscure(valueAt(side?.fields, 'domains')) || domainsOf(side).some(isUnknownKey);
}
